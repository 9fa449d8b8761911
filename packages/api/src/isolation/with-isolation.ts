import { remembered } from '@errand/core';
import { type Executor, type Failure, FailureError } from '@errand/runner';
import type { Workplace } from '../task/workbench.ts';
import { IsolatedStep } from './isolated-step.ts';
import type { Isolation } from './isolation.ts';
import { isolationFailure } from './wording.ts';

/** A step's history doesn't have what this process has logged, and an executor may be entered again. */
const live = new WeakMap<Parameters<Executor>[1], IsolatedStep>();

/** Runs an executor in a private copy, and then brings its work back. It can start from any logged state. */
export function withIsolation(isolation: Isolation, executorAt: (place: Workplace) => Executor): Executor {
  const executor: Executor = async (step, conversation, context) => {
    const isolated = remembered(live, conversation, () => new IsolatedStep(isolation, step, context));
    const failing = (error: unknown): { failure: Failure } => ({
      failure:
        error instanceof FailureError ? error.failure : isolationFailure(error, context.runId, isolated.whereabouts()),
    });

    if (isolated.isFinished && conversation.inbox.length === 0) {
      const result = context.history.findLast((event) => event.type === 'result');
      if (result) context.emit({ type: 'result', data: result.data });
      return isolated.land().catch(failing);
    }
    const place = await isolated.enter(conversation.unanswered.length > 0).catch(failing);
    if ('failure' in place) return place;
    const running = executorAt(place)(step, conversation, { ...context, emit: isolated.emit });
    const [filling] = await Promise.allSettled([place.filled, running]);
    if (filling.status === 'rejected') return failing(filling.reason);
    const outcome = await running.catch(async (error: unknown) => {
      await isolated.save(false).catch(() => {});
      throw error;
    });
    try {
      await isolated.save(outcome.failure === null);
      return outcome.failure ? outcome : { ...outcome, ...(await isolated.land()) };
    } catch (error) {
      if (outcome.failure) context.emit({ type: 'warning', message: failing(error).failure.message });
      return outcome.failure ? outcome : failing(error);
    }
  };
  return (step, conversation, context) =>
    executor(step, conversation, context).finally(() => live.get(conversation)?.leave());
}
