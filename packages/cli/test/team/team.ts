import { join } from 'node:path';
import { chatServer } from '../harness/chat-server.ts';
import { newUser } from '../harness/user.ts';

export const delegate = (name, goal, more = {}) => ['task', { subagent_name: name, goal_prompt: goal, ...more }];

/**
 * A user with subagents on one server. Each is `[script, fields]`, where the script is a list of replies by turn, whose
 * last repeats. A reply may be a function of the messages. `agent` is the one that `task` runs.
 */
export async function team(members, settings = {}) {
  const user = newUser();
  const sent = Object.fromEntries(Object.keys(members).map((name) => [name, []]));
  const server = await chatServer(async (response, { body }) => {
    const name = /^I am (\w+)/.exec(body.messages[0].content)?.[1] ?? 'advisor';
    sent[name].push(body);
    const [script] = members[name];
    const next = script[Math.min(body.messages.filter(({ role }) => role === 'assistant').length, script.length - 1)];
    const reply = typeof next === 'function' ? await next(body.messages, response) : next;
    return reply === undefined ? undefined : { reply };
  });
  user.profile('p', server.url);
  user.write(join(user.store, 'settings.json'), settings);
  for (const [name, [, fields]] of Object.entries(members))
    user.subagent(name, 'p', { systemPrompt: `I am ${name}.`, ...fields });
  const last = (name) => sent[name].at(-1);
  return {
    user,
    server,
    sent,
    results: (name = 'agent') => last(name).messages.flatMap(({ role, content }) => (role === 'tool' ? content : [])),
    offered: (name = 'agent') => last(name).tools.map((tool) => tool.function.name),
  };
}
