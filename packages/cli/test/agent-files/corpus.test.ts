import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { newUser } from '../harness/user.ts';

/** A folder of real agent files, in claude/, codex/, copilot/ and gsd/. They are other people's, so none is kept here. */
const CORPUS = process.env.ERRAND_AGENT_CORPUS ?? '';

/** For each of errand's tools, the words that ask for it. Written apart from the product's table, as is the reading below. */
const ASKS = {
  read: /^(read|read\/readFile|(search\/)?codebase)$/i,
  ls: /^(ls|search\/listDirectory)$/,
  glob: /^(glob|find|search|findTestFiles|search\/fileSearch|(search\/)?codebase)$/i,
  grep: /^(grep|search|search\/textSearch|(search\/)?(codebase|usages))$/i,
  write: /^(Write|edit|(edit\/)?editFiles|edit\/createFile)$/,
  edit: /^(edit|(edit\/)?editFiles)$/i,
  bash: /^(bash|shell|execute|runCommands|terminalCommand|execute\/runInTerminal)$/i,
  fetch_url: /^(WebFetch|web|(web\/)?fetch)$/,
  web_search: /^(WebSearch|web)$/i,
};

function expectedOf(path) {
  const text = readFileSync(path, 'utf8').replaceAll('\r\n', '\n');
  if (path.endsWith('.toml')) {
    const [name, mode] = ['name', 'sandbox_mode'].map((key) => new RegExp(`^${key} = "(.*)"`, 'm').exec(text)[1]);
    return { name, systemPrompt: text.split('"""')[1].trim(), permissions: mode.replace('-write', '') };
  }
  const [, head, body] = /^\s*---\n(.*?)\n---\n(.*)$/s.exec(text);
  const words = /^tools:(.*(?:\n[ \][-].*)*)/m.exec(head)?.[1].split(/[\s,'"[\]]+/);
  return {
    name: path.endsWith('.agent.md') ? basename(path, '.agent.md') : /^name: *"?([^"\n]*)/m.exec(head)[1],
    systemPrompt: body.trim(),
    tools: words && Object.keys(ASKS).filter((tool) => words.some((word) => ASKS[tool].test(word))),
  };
}

test('every file of a real collection loads with its name, prompt and tools', async ({ skip }) => {
  skip(!existsSync(CORPUS), 'ERRAND_AGENT_CORPUS names no folder of agent files');
  for (const format of ['claude', 'codex', 'copilot', 'gsd']) {
    const [user, folder] = [newUser(), join(CORPUS, format)];
    const results = await user.json(['subagent', 'import', folder, '--yes']);
    expect(results).toHaveLength(readdirSync(folder).filter((file) => /\.(md|toml)$/.test(file)).length);
    for (const { from, name } of results) {
      const { systemPrompt, tools, permissions } = JSON.parse(user.read(join(user.store, 'subagents', `${name}.json`)));
      const expected = expectedOf(from);
      expect
        .soft(
          { name, systemPrompt, permissions, tools: tools && Object.keys(ASKS).filter((tool) => tools.includes(tool)) },
          from,
        )
        .toEqual({ ...expected, name: expected.name.toLowerCase().replace(/\W+/g, '-') });
    }
  }
});
