import { setTimeout as sleep } from 'node:timers/promises';
import { Tariff } from '../cost/tariff.ts';
import type { Model, ModelContext, ModelOutcome, ModelRequest, Ticket, Usage } from '../model.ts';
import type { Attempt } from '../route.ts';
import { type Lane, labelOf } from './lane.ts';
import { Turn } from './turn.ts';

/** A wait that the user isn't told of. */
const UNREMARKABLE_MS = 1000;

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
      while (next) {
        const { lane, waitMs } = next;
        // It rejects only when the signal fires.
        if (waitMs > 0) await sleep(waitMs, undefined, { signal }).catch(() => {});
        const tariff = context.meter && (tariffs.get(lane) ?? (await Tariff.of(lane.route)));
        if (tariff) tariffs.set(lane, tariff);
        const admission = tariff && (await context.meter?.(tariff.claim(request), signal));
        if (admission?.type === 'aborted') return admission;
        if (admission?.type === 'refused') return { type: 'failure', failure: admission.failure };
        const attempt = await ask(lane, request, context, tariff, admission);
        if (attempt.type === 'reply') serving = lane;
        if (attempt.type !== 'failure') return attempt;

        const attempts = turn.failed(lane, attempt, context.canShrink ?? false);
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

async function ask(
  lane: Lane,
  request: ModelRequest,
  context: ModelContext,
  tariff?: Tariff,
  ticket?: Ticket,
): Promise<Attempt> {
  const { route, monitor, caps } = lane;
  let release: Awaited<ReturnType<typeof caps.enter>> | undefined;
  let usage: Usage | undefined;
  try {
    release = await caps.enter(context.signal, (waitMs) =>
      context.notify(waitNotice(lane, waitMs, 'has used its requests for this minute')),
    );
    if (context.signal.aborted) return { type: 'aborted' };
    const askedAt = Date.now();
    monitor.asking();
    const room = ticket?.room;
    const attempt = await route.ask({ ...request, replyRoom: room?.tokens }, context);
    if (attempt.type === 'reply') monitor.answered(askedAt, attempt.reply.usage);
    usage = tariff?.usageOf(request, attempt);
    if (usage) context.notify({ type: 'usage', backend: route.backend, usage });
    if (attempt.type !== 'reply' || !usage) return attempt;
    const isCut = room && attempt.reply.stop === 'length' && usage.outputTokens >= room.tokens;
    return { ...attempt, reply: { ...attempt.reply, usage, ...(isCut && { cutBy: room.failure }) } };
  } finally {
    ticket?.settle(usage);
    await release?.();
  }
}

function waitNotice(lane: Lane, waitMs: number, why: string): { type: 'warning'; message: string } {
  return { type: 'warning', message: `Waiting ${Math.ceil(waitMs / 1000)} s, since "${labelOf(lane)}" ${why}.` };
}
