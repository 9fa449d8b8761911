import { errorMessage, type Folders, UsageError } from '@errand/core';
import type { Redactor } from '@errand/tools';
import type { Budget } from './budget/budget.ts';
import type { Approvals } from './control/approvals.ts';
import { Conversation } from './conversation.ts';
import { deadline } from './deadline.ts';
import { LOG_VERSION, type StepEventBody } from './events.ts';
import { abortFailure, type Failure, statusOf } from './outcome.ts';
import type { Journal } from './records/journal.ts';
import { stepEvents, storedConversation } from './records/stored-runs.ts';
import type { Earlier, Step, StepContext } from './step.ts';

/** What the steps of a run share. */
export interface StepServices {
  folders: Folders;
  journal: Journal;
  budget: Budget;
  redactor: Redactor;
  approvals: Approvals | undefined;
}

/** One step, from where its log ends to its outcome. */
export class LiveStep {
  readonly stop: AbortController = new AbortController();
  readonly #step: Step;
  readonly #services: StepServices;
  readonly #conversation = new Conversation();

  constructor(step: Step, services: StepServices) {
    this.#step = step;
    this.#services = services;
  }

  readonly emit = (raw: StepEventBody): void => {
    const event = this.#services.redactor.data(raw);
    this.#conversation.apply(event);
    this.#services.journal.addToStep(this.#step.summary.id, event);
  };

  async run(): Promise<Failure | null> {
    const { signal } = this.stop;
    const callOff = deadline(this.stop, this.#step.timeoutSeconds ?? -1, "Raise the step's timeout.");
    const ending = await this.#carryOn().catch((error: unknown): Failure => {
      if (signal.aborted) return abortFailure(signal);
      return error instanceof UsageError
        ? { kind: 'setup', message: error.message }
        : { kind: 'internal', message: `A fault in errand: ${errorMessage(error)}` };
    });
    callOff();
    const failure = ending === 'skipped' ? null : ending;
    this.emit({ type: 'step_end', status: ending === 'skipped' ? ending : statusOf(failure), failure });
    return failure;
  }

  async #carryOn(): Promise<Failure | null | 'skipped'> {
    const { folders, journal, budget, approvals } = this.#services;
    const { executor, isWanted, begin } = this.#step;
    const {
      emit,
      stop: { signal },
    } = this;
    const conversation = this.#conversation;
    const { runId } = journal.record;
    const history = [...stepEvents(folders, runId, this.#step.summary.id)];
    for (const event of history) conversation.apply(event);

    const earlier: Earlier = {
      record: (id) => journal.step(id),
      conversation: (id) => storedConversation(folders, runId, id),
    };
    if (!conversation.hasBegun && isWanted && !isWanted(earlier)) return 'skipped';
    const start = conversation.hasBegun ? undefined : await begin(earlier);
    const { id, name, task } = journal.step(this.#step.summary.id);
    const summary = { ...this.#step.summary, name, task: start?.task ?? task };
    emit({ type: 'step_start', version: LOG_VERSION, summary });
    if (start?.forked && conversation.messages.length === 0) emit({ type: 'fork', messages: start.forked });
    if (start) emit({ type: 'message', message: { role: 'user', content: start.opening } });
    for (const repair of [...conversation.repairs()]) emit(repair);

    const context: StepContext = {
      runId,
      signal,
      emit,
      history,
      meter: budget.meter(summary),
      approve:
        approvals &&
        ((description) =>
          approvals.ask(
            `${id}.${journal.lastSeq + 1}`,
            summary.agent,
            this.#services.redactor.text(description),
            signal,
            emit,
          )),
    };
    for (;;) {
      const { failure } = await executor(summary, conversation, context);
      // A message that came while the agent was finishing still gets its turn.
      if (failure || conversation.inbox.length === 0) return failure;
    }
  }
}
