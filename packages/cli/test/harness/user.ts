import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished } from 'vitest';

export const REPOSITORY = join(import.meta.dirname, '../../../..');
export const ERRAND = join(REPOSITORY, 'dist/errand.cjs');

/** A word as a shell or a script takes it. */
export const quoted = (word) => `'${word.replaceAll("'", "'\\''")}'`;

/** The script that runs these commands, each a list of words. */
export const scriptOf = (commands) => commands.map((words) => words.map(quoted).join(' ')).join('\n');

/** A new user of the built CLI, with an empty home, project and environment, all removed when the test ends. */
export function newUser() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'errand-test-')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const [home, store, project] = ['home', 'store', 'project'].map((name) => join(root, name));
  for (const folder of [home, project]) mkdirSync(folder);
  const env = { PATH: process.env.PATH, HOME: home, ERRAND_HOME: store };

  /** Resolves to execa's result, whatever the exit code; until then it is the running process. */
  const run = (args, options = {}) =>
    execa(process.execPath, [ERRAND, ...args], {
      cwd: project,
      reject: false,
      extendEnv: false,
      stripFinalNewline: false,
      ...(options.input === undefined && { stdin: 'ignore' }),
      ...options,
      env: { ...env, ...options.env },
    });

  const ok = async (args, options = {}) => {
    const result = await run(args, options);
    expect(result.exitCode, result.stderr).toBe(0);
    return result;
  };

  /** Runs commands that must all succeed. They share a process, since starting one is most of what a command costs. */
  const okAll = (commands, options = {}) => ok(['--script', '-'], { input: scriptOf(commands), ...options });

  const jsonAll = async (commands, options = {}) => {
    const { stdout } = await okAll(
      commands.map((words) => [...words, '--json']),
      options,
    );
    const documents = stdout.trim().split(/\n(?=[[{])/);
    expect(documents).toHaveLength(commands.length);
    return documents.map((text) => JSON.parse(text));
  };

  /** Writes a file, given by a path that is absolute or within the project. Objects are written as JSON. */
  const write = (path, content) => {
    const file = resolve(project, path);
    mkdirSync(dirname(file), { recursive: true });
    const isRaw = typeof content === 'string' || content instanceof Uint8Array;
    writeFileSync(file, isRaw ? content : JSON.stringify(content, null, 2));
    return file;
  };

  const profile = (name, url, settings = {}, fields = {}) =>
    write(join(store, 'profiles', `${name}.json`), {
      version: 1,
      provider: 'openai-compatible',
      model: 'm',
      ephemeralSettings: { 'base-url': url, retrywait: 1, ...settings },
      ...fields,
    });

  const subagent = (name, profileName, fields = {}) =>
    write(join(store, 'subagents', `${name}.json`), {
      name,
      profile: profileName,
      systemPrompt: 'Be brief.',
      ...fields,
    });

  return {
    root,
    home,
    store,
    project,
    env,
    run,
    ok,
    okAll,
    jsonAll,
    write,
    profile,
    subagent,
    read: (path) => readFileSync(resolve(project, path), 'utf8'),
    json: async (args, options = {}) => JSON.parse((await ok([...args, '--json'], options)).stdout),
    script: (text, options = {}) => run(['--script', '-'], { input: text, ...options }),
    balancer: (name, policy, profiles, settings = {}) =>
      write(join(store, 'profiles', `${name}.json`), {
        type: 'loadbalancer',
        policy,
        profiles,
        ephemeralSettings: settings,
      }),
    /** Stores the profile `p` and the subagent `agent`, which `task` runs. */
    agentOn(url, settings = {}, fields = {}) {
      profile('p', url, settings, fields);
      subagent('agent', 'p');
    },
    /** Runs a task on each `{ url, settings, fields, args }`, in one process. All must succeed. Gives their records. */
    tasksOn(cases) {
      const commands = cases.map(({ url, settings, fields, args = [] }, at) => {
        profile(`p${at}`, url, settings, fields);
        subagent(`agent${at}`, `p${at}`);
        return ['task', `agent${at}`, 'Do the job.', ...args];
      });
      return jsonAll(commands);
    },
    /** Runs `agent` with `--json`, and adds the record and its first step to the result. */
    async task(args = [], options = {}) {
      const result = await run(['task', 'agent', 'Do the job.', '--json', ...args], options);
      expect(result.stdout, result.stderr).not.toBe('');
      const record = JSON.parse(result.stdout);
      return { ...result, record, step: record.steps[0] };
    },
  };
}
