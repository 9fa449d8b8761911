import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, vi } from 'vitest';
import { ACP_AGENT } from '../harness/programs.ts';
import { newUser } from '../harness/user.ts';

/** A user whose subagent `agent` runs on the scripted agent: by its command, or installed under a preset's name. */
export function onAgent(turns, { model = 'default', settings = {}, installAs = '', ...script } = {}) {
  const user = newUser();
  const install = (folder, name) => {
    chmodSync(user.write(join(folder, name), `#!/bin/sh\nexec '${process.execPath}' '${ACP_AGENT}' "$@"\n`), 0o755);
    user.env.PATH = [folder, user.env.PATH].join(delimiter);
  };
  if (installAs) install(join(user.root, 'bin'), installAs);
  const command = model.match(/^(claude|codex|gemini)/) ? {} : { 'acp-command': [process.execPath, ACP_AGENT] };
  user.profile('p', '', {}, { provider: 'acp', model, ephemeralSettings: { ...command, ...settings } });
  user.subagent('agent', 'p');
  user.write(join(user.home, 'script.json'), { turns, ...script });
  const log = join(user.home, 'heard.jsonl');
  const heard = (type) =>
    (existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n') : [])
      .map((line) => JSON.parse(line))
      .filter((entry) => entry.type === type);
  return {
    ...user,
    install,
    heard,
    hears: (type) => vi.waitFor(() => expect(heard(type)).not.toEqual([]), { timeout: 30_000 }),
    unconfined: (args = [], options = {}) => user.task(['--no-sandbox', ...args], options),
  };
}

export const onClaude = (turns) => onAgent(turns, { model: 'claude', installAs: 'claude-agent-acp' });
