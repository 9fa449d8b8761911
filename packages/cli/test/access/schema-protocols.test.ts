import { expect, test } from 'vitest';
import { PROTOCOLS, protocolServer, toolCall } from '../harness/protocol-server.ts';
import { newUser } from '../harness/user.ts';

const fields = {
  verdict: { $ref: '#/$defs/verdict' },
  level: { enum: [1, 2, null] },
  note: { type: ['string', 'null'] },
};
const $defs = { verdict: { enum: ['accept', 'reject'] } };
const object = (more) => ({ type: 'object', required: ['verdict'], properties: { ...fields, ...more } });
const leaf = { verdict: 'accept', level: 2, note: null };
const tree = { ...leaf, parts: [leaf] };
const parts = ($ref) => ({ parts: { type: 'array', items: { $ref } } });

const SHAPES = {
  'references, enums and nullable types': [{ ...object(), $defs }, leaf],
  'recursion to the root': [{ ...object(parts('#')), $defs }, tree],
  'a root that is a recursive definition': [
    { $ref: '#/$defs/node', $defs: { ...$defs, node: object(parts('#/$defs/node')) } },
    tree,
  ],
  'a reference to a property': [{ ...object({ again: { $ref: '#/properties/note' } }), $defs }, leaf],
  'an enum of mixed types': [{ ...object({ size: { enum: ['auto', 1] } }), $defs }, leaf],
};

const cases = Object.keys(PROTOCOLS).flatMap((protocol) => Object.keys(SHAPES).map((shape) => [protocol, shape]));

test.each(cases)('an output schema on %s, with %s', async (protocol, shape) => {
  const [schema, data] = SHAPES[shape];
  const submit = (value) => ({ toolCalls: [toolCall('submit', schema.$ref ? { result: value } : value)] });
  const server = await protocolServer(protocol, submit({ verdict: 'maybe' }), submit(data));
  const user = newUser();
  user.agentOn(server.url, { 'auth-key': 'k' }, { provider: server.provider });
  const { stdout } = await user.ok(['task', 'agent', 'Judge.', '--output-schema', user.write('schema.json', schema)]);
  expect(JSON.parse(stdout)).toEqual(data);
  expect(server.requests[0].raw).toContain('["accept","reject"]');
  expect(server.requests[1].raw).toContain('Not accepted');
});
