import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { linesFrom } from '../src/control/protocol.ts';
import { mendLog, readLog } from '../src/records/log-file.ts';
import { loadOutputSchema } from '../src/results/output-schema.ts';

fc.configureGlobal({ seed: 1, numRuns: 60 });

const events = fc
  .array(fc.string({ unit: fc.constantFrom(...'a\n\r"}é😀\u2028') }), { minLength: 1 })
  .map((texts) => texts.map((message, seq) => ({ type: 'run_resume', at: '', seq, runId: '', socket: message })));
const asLines = (values) => Buffer.from(values.map((value) => `${JSON.stringify(value)}\n`).join(''));

function newLog() {
  const folder = mkdtempSync(join(tmpdir(), 'errand-log-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return join(folder, 'log');
}

test('a log that is torn at any byte gives its whole events, and can be added to once it is mended', () => {
  const log = newLog();
  fc.assert(
    fc.property(events, fc.nat(), (written, place) => {
      const cut = place % (asLines(written).length + 1);
      writeFileSync(log, asLines(written).subarray(0, cut));
      const whole = written.filter((_, at) => asLines(written.slice(0, at + 1)).length - 1 <= cut);
      expect([...readLog(log)]).toEqual(whole);
      mendLog(log);
      appendFileSync(log, asLines(written));
      expect([...readLog(log)]).toEqual([...whole, ...written]);
    }),
  );
});

test.each([
  ['5', 'line 1: not valid JSON, or not an event'],
  ['{"type":', 'line 1: not valid JSON, or not an event'],
  ['{}', 'line 1: "type" is missing or wrong'],
  ['{"type":"step_added","at":"","seq":1,"runId":"","summary":{"id":1}}', 'line 1: "summary.id" is missing or wrong'],
  ['{"type":"run_start","version":2}', 'written by a newer errand'],
])('a whole line of %s in a log is named, even as the last', (line, message) => {
  const log = newLog();
  writeFileSync(log, `${line}\n`);
  expect(() => [...readLog(log)]).toThrow(message);
});

test('a log that an editor has saved with a byte order mark and CRLF is read', () => {
  const log = newLog();
  const event = { type: 'run_resume', at: '', seq: 1, runId: '', socket: '' };
  writeFileSync(log, `\ufeff${JSON.stringify(event)}\r\n\r\n`);
  expect([...readLog(log)]).toEqual([event]);
});

async function received(bytes, size, limit) {
  const pieces = Array.from({ length: bytes.length / size + 1 }, (_, at) => bytes.subarray(at * size, (at + 1) * size));
  const values = [];
  for await (const value of linesFrom(Readable.from(pieces), limit)) values.push(value);
  return values;
}

test('control messages arrive whole, wherever their bytes are split', () =>
  fc.assert(
    fc.asyncProperty(events, fc.integer({ min: 1, max: 99 }), async (sent, size) => {
      expect(await received(asLines(sent), size)).toEqual(sent);
    }),
  ));

test('a control message past the limit ends the connection', async () => {
  expect(await received(asLines(['short', 'x'.repeat(100), 'later']), 10, 50)).toEqual(['short']);
});

test('a schema is never said to rule out a value that it accepts', () => {
  const { schema, value } = fc.letrec((tie) => {
    const small = (...choices) => fc.oneof({ maxDepth: 3 }, ...choices);
    return {
      schema: small(
        fc.constantFrom({}, { type: 'number' }, { const: 1 }, { type: 'object' }, { $ref: '#/$defs/d' }),
        fc.record({ properties: fc.record({ a: tie('schema') }), additionalProperties: fc.boolean() }),
        fc.record({ items: tie('schema') }),
        ...['anyOf', 'allOf', 'oneOf'].map((key) => fc.record({ [key]: fc.tuple(tie('schema'), tie('schema')) })),
      ),
      value: fc.array(fc.constantFrom('a', 'b', '0'), { maxLength: 3 }),
    };
  });
  return fc.assert(
    fc.asyncProperty(schema, fc.array(value, { minLength: 8 }), async (root, paths) => {
      const $defs = { d: { properties: { a: { $ref: '#/$defs/d' }, b: { type: 'string' } } } };
      const loaded = await loadOutputSchema({ name: 'f', schema: { ...root, $defs } });
      for (const keys of paths) {
        const data = keys.reduceRight((inner, key) => (key === '0' ? [inner] : { [key]: inner }), 1);
        if (loaded.problems(data) === undefined) expect(loaded.rulesOut(keys, '1')).toBeUndefined();
      }
    }),
    { numRuns: fc.readConfigureGlobal().numRuns / 6 },
  );
});

test('a place that references reach by very many ways is judged once', async () => {
  const level = (at) => ({ allOf: Array(9).fill({ $ref: `#/$defs/d${at + 1}` }) });
  const $defs = Object.fromEntries(Array.from({ length: 16 }, (_, at) => [`d${at}`, at < 15 ? level(at) : {}]));
  const loaded = await loadOutputSchema({ name: 'f', schema: { properties: { a: { $ref: '#/$defs/d0' } }, $defs } });
  expect(loaded.rulesOut(['a', 'b'])).toBeUndefined();
});
