import { expect } from 'vitest';
import { calls, chatServer } from '../harness/chat-server.ts';

/** Runs a task whose model makes these calls in one turn and then answers. */
export async function useTools(user, list, args = [], options = {}) {
  const server = await chatServer(calls(...list), 'Done.');
  user.agentOn(server.url);
  const { exitCode, stderr, step } = await user.task(args, options);
  expect(exitCode, stderr).toBe(0);
  return { results: server.toolResults(), step, server, stderr };
}

export const containing = (...texts) => texts.map((text) => expect.stringContaining(text));
