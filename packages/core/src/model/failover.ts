import { setTimeout as sleep } from 'node:timers/promises';
import type { Model, ModelContext, ModelFailure, ModelOutcome, ModelRequest } from './model.ts';
import type { Route } from './route.ts';

/** Without hints, six attempts are over in about 15 seconds. */
const ATTEMPTS = 6;
const ATTEMPTS_WHEN_ANOTHER_WAITS = 2;
const FIRST_WAIT_MS = 500;
const LONGEST_BACKOFF_MS = 30_000;
const LONGEST_HINT_MS = 60_000;

/** Retries on one route, then moves to the next, once round the list. It stays on the route that answered. */
export function failoverModel(routes: readonly Route[]): Model {
  let current = 0;
  return {
    recordings: routes.flatMap((route) => route.recording ?? []),
    async reply(request: ModelRequest, context: ModelContext): Promise<ModelOutcome> {
      const order = [...routes.slice(current), ...routes.slice(0, current)];
      const reasons: string[] = [];
      for (const [position, route] of order.entries()) {
        const next = order[position + 1];
        const outcome = await persist(route, next ? ATTEMPTS_WHEN_ANOTHER_WAITS : ATTEMPTS, request, context);
        if (outcome.type === 'reply') current = routes.indexOf(route);
        if (outcome.type !== 'failure' || routes.length === 1) return outcome;
        const { failure } = outcome;
        reasons.push(`${route.backend.profile}: ${failure.message}`);
        if (!next) return { type: 'failure', failure: allFailed(failure, reasons) };
        context.notify({ type: 'failover', backend: route.backend, failure, next: next.backend });
      }
      throw new Error('A model needs at least one route.');
    },
  };
}

function allFailed(last: ModelFailure, reasons: readonly string[]): ModelFailure {
  return { ...last, message: ['Every member of the balancer failed.', ...reasons].join('\n') };
}

function givenUp(failure: ModelFailure, attempts: number): ModelFailure {
  const mayPass = ['rate_limit', 'overloaded', 'cut_stream'].includes(failure.kind);
  const count = attempts > 1 ? ` Gave up after ${attempts} attempts.` : '';
  return { ...failure, message: `${failure.message}${count}${mayPass ? ' Try again later.' : ''}` };
}

async function persist(
  route: Route,
  defaultAttempts: number,
  request: ModelRequest,
  context: ModelContext,
): Promise<ModelOutcome> {
  const { retries = defaultAttempts, retrywait = FIRST_WAIT_MS } = route.settings;
  const { signal } = context;
  for (let attempt = 1; !signal.aborted; attempt++) {
    const outcome = await route.ask(request, context);
    if (outcome.type !== 'failure') return outcome;
    const { failure, isTransient } = outcome;
    const hint = failure.retryAfterMs ?? 0;
    if (!isTransient) return { type: 'failure', failure };
    if (attempt >= retries || hint > LONGEST_HINT_MS) return { type: 'failure', failure: givenUp(failure, attempt) };
    const delayMs = Math.max(hint, backoff(retrywait, attempt));
    context.notify({ type: 'retry', backend: route.backend, failure, attempt, delayMs });
    // It rejects only when the signal fires, which ends the loop.
    await sleep(delayMs, undefined, { signal }).catch(() => {});
  }
  return { type: 'aborted' };
}

/** The jitter keeps steps that failed together from coming back together. */
function backoff(firstMs: number, attempt: number): number {
  const full = Math.min(firstMs * 2 ** (attempt - 1), Math.max(firstMs, LONGEST_BACKOFF_MS));
  return Math.round(full * (1 - Math.random() / 4));
}
