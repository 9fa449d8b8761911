import { execFileSync } from 'node:child_process';
import { existsSync, lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { byTask, calls, chatServer } from '../harness/chat-server.ts';
import { newUser } from '../harness/user.ts';

export const turnOf = (messages) => messages.filter(({ role }) => role === 'assistant').length + 1;
export const bash = (command) => calls(['bash', { command }]);

/** An agent that runs its task as a command, and answers with what that printed. */
export const obedient = (task, messages) =>
  turnOf(messages) === 1 ? bash(task) : `said: ${messages.findLast(({ role }) => role === 'tool').content}`;

/** Every file outside `.git`, with a star after the name of an executable. */
export function filesIn(root) {
  const paths = readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory())
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((path) => !/\/\.git(\/|$)/.test(path));
  return Object.fromEntries(
    paths.map((path) => {
      const entry = lstatSync(path);
      if (entry.isSymbolicLink()) return [relative(root, path), `-> ${readlinkSync(path)}`];
      return [relative(root, path) + (entry.mode & 0o100 ? '*' : ''), readFileSync(path, 'latin1')];
    }),
  );
}

/** Makes the user's project a repository with these files committed, and returns its git. */
export function inRepository(user, files) {
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args], {
      cwd: user.project,
      env: user.env,
      encoding: 'utf8',
      stdio: 'pipe',
    });
  git('init', '-q');
  for (const [path, content] of Object.entries(files)) user.write(path, content);
  git('add', '-A');
  if (Object.keys(files).length > 0) git('commit', '-qm', 'First');
  return git;
}

/** A user with no git identity, whose project is a repository with these files committed. */
export async function checkout(files, answer = obedient) {
  const user = newUser();
  const server = await chatServer(byTask(answer));
  user.agentOn(server.url);
  const git = inRepository(user, files);

  const recorded = (result) => {
    if (result.stdout === '') throw new Error(result.stderr);
    const record = JSON.parse(result.stdout);
    return { ...result, record, step: record.steps[0] };
  };
  const folder = join(user.store, 'worktrees');
  return {
    user,
    server,
    git,
    files: () => filesIn(user.project),
    copies: () => (existsSync(folder) ? readdirSync(folder) : []),
    isolated: async (task, ...args) =>
      recorded(await user.run(['task', 'agent', task, '--isolated', '--json', ...args])),
    plan: async (value, ...args) =>
      recorded(
        await user.run(['task', '--plan', '-', '--json', ...args], {
          input: JSON.stringify({ agent: 'agent', ...value }),
        }),
      ),
  };
}
