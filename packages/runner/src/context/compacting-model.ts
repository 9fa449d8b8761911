import {
  type Compaction,
  type Model,
  type ModelContext,
  type ModelOutcome,
  type ModelRequest,
  textOf,
} from '@errand/core';
import { Gauge } from './gauge.ts';
import { type Goal, planCompaction } from './plan.ts';
import { summarise } from './summary.ts';
import { TruncationWatch } from './truncation.ts';
import { compacted, UNCOMPACTED } from './view.ts';

const THRESHOLD = 0.8;
/** How often one request is made smaller after an overflow. */
const MOST_SHRINKS = 4;
const LONGEST_SUMMARY_TOKENS = 4000;

export interface CompactionOptions {
  /** The share of the window at which to compact. */
  threshold?: number | undefined;
  /** The compaction in force, for a transcript that is being continued. */
  earlier?: Compaction | undefined;
}

/** Keeps one conversation within its model's window. The caller goes on passing the whole transcript. */
export function withCompaction(model: Model, { threshold = THRESHOLD, earlier }: CompactionOptions = {}): Model {
  // A recording is matched against the whole transcript, and has no summary to give.
  if (model.recordings?.length) return model;
  const gauge = new Gauge();
  const watch = new TruncationWatch();
  let state = earlier ?? UNCOMPACTED;

  /** Compacts if the request is near the window, or has overflowed it. Resolves to whether the request shrank. */
  async function compact(request: ModelRequest, context: ModelContext, overflows: number): Promise<boolean> {
    const window = (await model.window()) ?? Number.POSITIVE_INFINITY;
    const tokensBefore = gauge.tokens(compacted(request, state));
    if (overflows === 0 && tokensBefore <= window * threshold) return false;
    const fixed = gauge.tokens(
      compacted(request, { ...state, at: 1, summarisedBefore: request.messages.length, summary: '' }),
    );
    // A task that nearly fills the window by itself still gets some room to work in.
    const room = Math.max(window * threshold - fixed, ((window - fixed) * threshold) / 2);
    if (overflows === 0 && (room <= 0 || tokensBefore <= fixed + room)) return false;

    const goal = goalOf(fixed, Math.max(0, Math.min(room, tokensBefore - fixed)), overflows);
    const { messages } = request;
    const next = await planCompaction(request, state, goal, {
      tokens: (candidate) => gauge.tokens(candidate),
      summarise(before: number): Promise<string> {
        const task = messages[0] ? textOf(messages[0]) : '';
        const history = { task, notes: state.summary, messages: messages.slice(state.summarisedBefore || 1, before) };
        const space = Math.min(window, tokensBefore) * 0.6;
        return summarise(
          model,
          history,
          { request: gauge.characters(space), summary: gauge.characters(goal.summary) },
          context,
        );
      },
    });
    const tokensAfter = gauge.tokens(compacted(request, next));
    if (context.signal.aborted || tokensAfter >= tokensBefore) return false;
    state = next;
    watch.reset();
    const cause = overflows > 0 ? 'overflow' : 'threshold';
    context.notify({ type: 'compaction', cause, tokensBefore, tokensAfter, compaction: next });
    return true;
  }

  return {
    ...model,
    async reply(request: ModelRequest, context: ModelContext): Promise<ModelOutcome> {
      let hasSlack = request.messages.some(({ role }) => role === 'assistant');
      if (hasSlack) await compact(request, context, 0);
      for (let overflows = 0; ; ) {
        const canShrink: boolean = hasSlack && overflows < MOST_SHRINKS;
        const sent = compacted(request, state);
        const outcome = await model.reply(sent, { ...context, canShrink });
        if (outcome.type === 'reply') {
          gauge.observe(sent, outcome.reply.usage);
          const message = watch.check(sent, outcome.reply);
          if (message) context.notify({ type: 'warning', message });
        }
        if (!canShrink || outcome.type !== 'failure' || outcome.failure.kind !== 'context_overflow') return outcome;
        // With nothing left to give up, one more request lets a balancer try its members of unknown window.
        hasSlack = await compact(request, context, ++overflows);
      }
    },
  };
}

/** `room` is for all but the fixed part. Each overflow shows that the sizes were too hopeful, and so cuts deeper. */
function goalOf(fixed: number, room: number, overflows: number): Goal {
  const share = room / Math.max(2, 2 ** overflows);
  const summary = Math.max(100, Math.min(LONGEST_SUMMARY_TOKENS, share / 3));
  return { target: fixed + share, most: fixed + (overflows > 0 ? share : room), summary };
}
