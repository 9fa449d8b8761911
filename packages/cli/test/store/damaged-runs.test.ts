import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UsageError } from '../../../core/src/usage-error.ts';
import { readRecord, runEvents, storedConversation } from '../../../runner/src/records/stored-runs.ts';
import { logPassage } from '../../src/views/events.ts';
import { closingLine, failureLines, keptLines, recordText } from '../../src/views/record.ts';
import { resultText } from '../../src/views/result.ts';
import { newUser } from '../harness/user.ts';
import { layOut } from './samples.ts';

fc.configureGlobal({ seed: 1, numRuns: 40 });

/** Each field at any depth, as its holder and its key. */
const fieldsIn = (value) =>
  typeof value === 'object' && value !== null
    ? Object.keys(value).flatMap((key) => [[value, key], ...fieldsIn(value[key])])
    : [];

async function show(folders, id) {
  const record = await readRecord(folders, id);
  for (const view of [recordText, closingLine, failureLines, keptLines, resultText]) view(record);
  for (const event of runEvents(folders, id)) logPassage(event);
  for (const step of record.steps) storedConversation(folders, id, step.id).forked();
  expect(record.usage.inputTokens + record.usage.outputTokens).not.toBeNaN();
}

test.each(['plans', 'isolation', 'compacted', 'remote'])(
  'a run with any one field missing or wrong is shown, or refused with the line (%s)',
  (sample) => {
    const user = newUser();
    const files = layOut(user, `0.1.0/${sample}`).flatMap((id) =>
      readdirSync(join(user.store, 'runs', id)).flatMap((name) =>
        /^run\.|\.jsonl$/.test(name) ? { id, name, text: user.read(join(user.store, 'runs', id, name)) } : [],
      ),
    );
    const wrong = fc.constantFrom(undefined, null, 1, 'text', [], {});
    return fc.assert(
      fc.asyncProperty(fc.constantFrom(...files), fc.noBias(fc.nat()), wrong, async ({ id, name, text }, at, value) => {
        const folder = join(user.store, 'runs', id);
        const lines = (name === 'run.json' ? [text] : text.trim().split('\n')).map((line) => JSON.parse(line));
        const fields = lines.flatMap(fieldsIn);
        const [holder, key] = fields[at % fields.length];
        holder[key] = value;
        rmSync(join(folder, 'run.json'), { force: true });
        user.write(join(folder, name), lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
        await show({ data: user.store }, id).catch((error) => {
          if (!(error instanceof UsageError) || name === 'run.json') throw error;
        });
        user.write(join(folder, name), text);
      }),
    );
  },
);

test.each([
  [{ version: 1 }, 'plan.json is missing or damaged'],
  [{ version: 2 }, 'started by a newer errand'],
])('a resume refuses the stored plan %j', async (plan, cause) => {
  const user = newUser();
  const [id] = layOut(user, '0.1.0/compacted');
  user.write(join(user.store, 'runs', id, 'plan.json'), plan);
  const { exitCode, stderr } = await user.run(['run', 'resume', id, 'Again.']);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining(cause)]);
});
