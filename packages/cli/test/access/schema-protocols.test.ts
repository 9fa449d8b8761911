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

test.each(Object.keys(PROTOCOLS))('an output schema of any shape works on %s', async (protocol) => {
  const shapes = Object.entries(SHAPES);
  const replies = shapes.flatMap(([, [schema, data]]) =>
    [{ verdict: 'maybe' }, data].map((value) => ({
      toolCalls: [toolCall('submit', schema.$ref ? { result: value } : value)],
    })),
  );
  const server = await protocolServer(protocol, ...replies);
  const user = newUser();
  user.agentOn(server.url, { 'auth-key': 'k' }, { provider: server.provider });
  const { stdout } = await user.okAll(
    shapes.map(([shape, [schema]]) => [
      'task',
      'agent',
      'Judge.',
      '--output-schema',
      user.write(`${shape}.json`, schema),
    ]),
  );
  const printed = stdout.split('\n');
  for (const [at, [shape, [, data]]] of shapes.entries()) {
    expect(JSON.parse(printed[at]), shape).toEqual(data);
    expect(server.requests[2 * at].raw, shape).toContain('["accept","reject"]');
    expect(server.requests[2 * at + 1].raw, shape).toContain('Not accepted');
  }
});
