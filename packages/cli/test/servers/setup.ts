import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { calls, chatServer } from '../harness/chat-server.ts';
import { newUser } from '../harness/user.ts';

export const installed = (path) => join(import.meta.dirname, '../../node_modules', path);

export function userWith(settings) {
  const user = newUser();
  user.write(join(user.store, 'settings.json'), typeof settings === 'function' ? settings(user) : settings);
  return user;
}

/** Runs a task whose model makes one call in each turn and then answers. */
export async function inTurns(user, list, args = [], options = {}) {
  const server = await chatServer(...list.map((call) => (typeof call === 'function' ? call : calls(call))), 'Done.');
  user.profile('p', server.url);
  user.subagent('agent', 'p', options.subagent);
  const result = await user.run(['task', 'agent', 'Do the job.', ...args], { env: options.env });
  return { ...result, server, results: server.requests.length > 0 ? server.toolResults() : [] };
}

/** A process that has ended but that nobody has waited for counts as gone. */
export function isRunning(pid) {
  try {
    process.kill(pid, 0);
    return !existsSync('/proc/self') || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}
