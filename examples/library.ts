// Runs the review example through the library. Start it in the folder that holds examples/.
// The model's replies are scripted in review.replay.jsonl, so no key is needed.
import { openErrand, type RunRecord } from 'errand';

const errand = await openErrand({ onWarning: console.error });
await errand.profiles.saveModel('example-replay', { provider: 'replay', model: 'examples/review.replay.jsonl' });
await errand.subagents.save('example-reviewer', {
  profile: 'example-replay',
  prompt: 'You review code. Report each bug with its file, its line and a fix.',
  tools: ['read', 'ls', 'glob', 'grep'],
});

const run = errand.task('example-reviewer', 'Review this project for bugs.', {
  cwd: 'examples/review',
  signal: AbortSignal.timeout(60_000),
});
for await (const { type, call } of run.events()) {
  if (type === 'tool_start' && typeof call === 'object') console.error(`calling ${call.name}`);
}

const record: RunRecord = await run;
console.log(record.output);
if (record.status !== 'succeeded') throw new Error(record.failure?.message);
