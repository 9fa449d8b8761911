import { expect, onTestFinished, test, vi } from 'vitest';
import { Approvals } from '../src/control/approvals.ts';

test('a parked request is denied after five minutes, and a seventeenth at once', async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const approvals = new Approvals('park');
  const answers = [];
  for (let id = 0; id < 17; id++)
    void approvals
      .ask(String(id), 'agent', 'write a', new AbortController().signal, () => {})
      .then((answer) => answers.push(answer));
  await vi.advanceTimersByTimeAsync(5 * 60_000 - 1);
  expect(answers).toEqual([{ allowed: false, reason: '16 requests are already waiting' }]);
  await vi.advanceTimersByTimeAsync(1);
  expect(answers.slice(1)).toEqual(Array(16).fill({ allowed: false, reason: 'nobody answered within five minutes' }));
});
