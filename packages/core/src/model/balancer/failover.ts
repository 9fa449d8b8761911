import { setTimeout as sleep } from 'node:timers/promises';
import type { Release } from '../../store/lock.ts';
import { Tariff } from '../cost/tariff.ts';
import type { Model, ModelContext, ModelOutcome, ModelRequest, Usage } from '../model.ts';
import type { Attempt } from '../route.ts';
import { ask } from './ask.ts';
import { type Lane, labelOf } from './lane.ts';
import { Turn } from './turn.ts';

/** A wait that the user isn't told of. */
const UNREMARKABLE_MS = 1000;
/** How often one attempt is put off for what other steps have learned. Without a limit it might never be made. */
const MOST_DEFERRALS = 2;

/**
 * The one mechanism for retry, bucket rotation and failover. `order` gives the lanes by preference, once for the
 * conversation, which then stays on the lane that last answered, since its prompt cache is warm.
 */
export function failoverModel(lanes: readonly Lane[], order: () => Promise<readonly Lane[]>): Model {
  let preferred: readonly Lane[] | undefined;
  let serving: Lane | undefined;
  const tariffs = new Map<Lane, Tariff>();
  const newTurn = async (): Promise<Turn> => {
    preferred ??= await order();
    return new Turn(serving ? [serving, ...preferred.filter((lane) => lane !== serving)] : preferred);
  };
  return {
    recordings: lanes.flatMap(({ route }) => route.recording ?? []),
    window: async () => (await newTurn()).next()?.lane.route.window,
    async reply(request: ModelRequest, context: ModelContext): Promise<ModelOutcome> {
      const { signal, notify } = context;
      const turn = await newTurn();
      let next = turn.next();
      if (next && next.waitMs > UNREMARKABLE_MS) notify(waitNotice(next.lane, next.waitMs, 'is backing off'));
      for (let deferrals = 0; next; ) {
        const { lane, waitMs } = next;
        const hasNews = turn.watch(lane);
        const isOvertaken = (): boolean => deferrals < MOST_DEFERRALS && hasNews();
        // It rejects only when the signal fires.
        if (waitMs > 0 && !context.isProbe) await sleep(waitMs, undefined, { signal }).catch(() => {});
        const tariff = context.meter && (tariffs.get(lane) ?? (await Tariff.of(lane.route)));
        if (tariff) tariffs.set(lane, tariff);
        const ticket = tariff && (await context.meter?.(tariff.claim(request), signal));
        if (ticket?.type === 'aborted') return ticket;
        if (ticket?.type === 'refused') return { type: 'failure', failure: ticket.failure };

        let release: Release | undefined;
        let usage: Usage | undefined;
        let attempt: Attempt;
        let attempts = 0;
        try {
          if (!context.isProbe)
            release = await lane.caps.enter(signal, isOvertaken, (waitMs) =>
              notify(waitNotice(lane, waitMs, 'has used its requests for this minute')),
            );
          if (signal.aborted) return { type: 'aborted' };
          if (!release && !context.isProbe) {
            deferrals++;
            next = turn.next();
            continue;
          }
          ({ attempt, usage } = await ask(lane, request, context, tariff, ticket));
          // Before the next step in line is let in, so that it learns of this.
          if (attempt.type === 'failure') attempts = turn.failed(lane, attempt, context.canShrink ?? false);
        } finally {
          ticket?.settle(usage);
          await release?.();
        }
        if (attempt.type === 'reply') serving = lane;
        if (attempt.type !== 'failure') return attempt;

        deferrals = 0;
        next = turn.next();
        const { backend } = lane.route;
        const { failure } = attempt;
        if (next?.lane === lane) notify({ type: 'retry', backend, failure, attempt: attempts, delayMs: next.waitMs });
        else if (next)
          notify({ type: 'failover', backend, failure, next: next.lane.route.backend, delayMs: next.waitMs });
      }
      return { type: 'failure', failure: turn.failure() };
    },
  };
}

function waitNotice(lane: Lane, waitMs: number, why: string): { type: 'warning'; message: string } {
  return { type: 'warning', message: `Waiting ${Math.ceil(waitMs / 1000)} s, since "${labelOf(lane)}" ${why}.` };
}
