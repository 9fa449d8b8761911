import { expect, test } from 'vitest';
import { calls, chatServer } from '../harness/chat-server.ts';
import { newUser } from '../harness/user.ts';

test('a long id is never rounded on its way from the model to the result', async () => {
  const user = newUser();
  const asNumber = '{"id": 1234567890123456789}';
  const exact = '{"id":"a \\" 1234567890123456789","n":9007199254740992,"part":0.1234567890123456}';
  const server = await chatServer(asNumber, calls(['submit', asNumber]), calls(['submit', exact]));
  user.agentOn(server.url);
  const schema = user.write('schema.json', { type: 'object' });
  expect((await user.ok(['task', 'agent', 'Go.', '--output-schema', schema])).stdout.trim()).toBe(exact);
  expect(server.toolResults()).toEqual([expect.stringContaining('1234567890123456789 would be rounded')]);
});
