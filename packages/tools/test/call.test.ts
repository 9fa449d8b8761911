import { expect, test } from 'vitest';
import { runCall } from '../src/call.ts';
import { MAX_BYTES } from '../src/cap.ts';
import { Redactor } from '../src/secrets/redactor.ts';
import { ToolError } from '../src/tool.ts';

const KEY = `half-${'0123456789'.repeat(8)}`;

test.each([
  ['an error that the cap cuts', () => Promise.reject(new ToolError('x'.repeat(MAX_BYTES - 40) + KEY))],
  ['a note', () => ({ text: 'Done.', note: KEY })],
])('a key is redacted from %s', async (_, run) => {
  const redactor = new Redactor();
  redactor.add(KEY);
  const call = { id: '1', name: 'tool', arguments: '{}' };
  const { message } = await runCall(
    { run, parameters: {} },
    call,
    { cwd: '/', policy: [], redactor },
    { signal: new AbortController().signal },
  );
  expect(message.content[0].text.slice(-100)).toMatch(/\[redacted by errand\]/);
});
