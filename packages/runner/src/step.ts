import type { Backend, Content, Message, Meter } from '@errand/core';
import type { CallContext } from '@errand/tools';
import type { SpendingLimits } from './budget/limits.ts';
import type { StepActivity } from './events.ts';
import type { Failure } from './outcome.ts';
import type { TurnLimit } from './turn-limit.ts';

/** What is known and stored of a step before it starts. */
export interface StepSummary extends SpendingLimits {
  id: string;
  /** For people to tell steps apart. */
  name: string;
  agent: string;
  task: string;
  cwd: string;
  /** The ids of the steps that must succeed first. */
  needs: string[];
  profile: string;
  /** The backend that is asked first. */
  backend: Backend;
  maxTurns: TurnLimit;
  /** Whether its result is checked data, rather than text. */
  hasSchema: boolean;
}

export interface StepContext {
  signal: AbortSignal;
  /** When this returns, the event is on disk and its message, if it has one, is in the transcript. */
  emit(activity: StepActivity): void;
  /** The turns completed so far, over every call of the executor. */
  turnsUsed(): number;
  /** The run's budget, under this step's limits. */
  meter: Meter;
  approve?: CallContext['approve'];
}

export interface StepOutcome {
  failure: Failure | null;
  /** What the agent handed in through `submit`, valid or not. */
  submitted?: { data: unknown };
}

/** Carries a step on from its transcript so far. It resolves promptly once the signal fires. */
export type Executor = (
  step: StepSummary,
  transcript: readonly Message[],
  context: StepContext,
) => Promise<StepOutcome>;

export interface Step {
  summary: StepSummary;
  /** The first message: the task and its inputs. */
  opening: Content[];
  executor: Executor;
}

/** Something that errand itself tells the agent. */
export function note(text: string): StepActivity {
  return { type: 'message', message: { role: 'user', from: 'errand', content: [{ type: 'text', text }] } };
}
