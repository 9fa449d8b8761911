import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Outbox } from '../src/outbox.ts';
import { Relay } from '../src/relay.ts';

fc.configureGlobal({ seed: 1, numRuns: 100 });

/** Does a worker's moves, and gives the entries that it put on the queue and the events that it meant to send. */
async function work(moves) {
  const entries = [[{ type: 'taken', worker: 'one' }]];
  const meant = [];
  let tools = 0;
  const wire = { send: async (...reports) => entries.push(reports) };
  const outbox = new Outbox(wire, async () => ({ base: '', commit: String(tools) }), undefined);
  for (const move of moves) {
    if (move === 'save') await outbox.saveTurn();
    else {
      if (move === 'tool_end') tools++;
      meant.push({ type: move, message: { at: meant.length, tools } });
      outbox.add({ ...meant.at(-1), changedFiles: [] });
    }
  }
  await outbox.saveLast();
  return { entries: [...entries, [{ type: 'end' }]], meant };
}

test("a worker's events are logged once, in order and after their files, wherever the caller is killed", () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.constantFrom('warning', 'tool_end', 'save'), { maxLength: 20 }),
      fc.array(fc.nat(20), { maxLength: 4 }),
      fc.integer({ min: 1, max: 5 }),
      async (moves, kills, page) => {
        const { entries, meant } = await work(moves);
        const log = [{ type: 'job', job: 'j', state: 'sent' }];
        const killed = new Error('Killed.');
        let [kept, relay] = [0];
        for (let life of [...kills, Number.POSITIVE_INFINITY]) {
          const emit = (event) => {
            if (life-- === 0) throw killed;
            expect(kept).toBeGreaterThanOrEqual(event.message?.tools ?? 0);
            log.push(event);
          };
          const keep = async ({ commit }) => {
            kept = Math.max(kept, Number(commit));
          };
          relay = new Relay({ job: 'j', context: { emit }, log: [...log], sent: [], keep });
          try {
            for (let at = 0; at < entries.length; at += page) await relay.take(entries.slice(at, at + page).flat());
          } catch (error) {
            if (error !== killed) throw error;
          }
        }
        expect(log.filter(({ type }) => type !== 'job')).toMatchObject(meant);
        expect(log.filter(({ state }) => state === 'taken')).toHaveLength(1);
        expect(relay.ending).toEqual({ failure: null });
      },
    ),
  ));
