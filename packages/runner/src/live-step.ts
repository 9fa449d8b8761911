import type { Folders } from '@errand/core';
import type { Redactor } from '@errand/tools';
import type { Budget } from './budget/budget.ts';
import { withStandingLimits } from './budget/standing.ts';
import type { Approvals } from './control/approvals.ts';
import { Conversation } from './conversation.ts';
import { deadline } from './deadline.ts';
import { Family, type Nursery } from './delegation/family.ts';
import { LOG_VERSION, type StepEventBody } from './events.ts';
import { abortFailure, type Failure, statusOf, thrownFailure } from './outcome.ts';
import type { Journal } from './records/journal.ts';
import { stepEvents, storedConversation } from './records/stored-runs.ts';
import type { Lease } from './scheduler.ts';
import { type Earlier, note, type Step, type StepContext } from './step.ts';

/** What the steps of a run share. */
export interface StepServices {
  folders: Folders;
  journal: Journal;
  budget: Budget;
  redactor: Redactor;
  approvals: Approvals | undefined;
  nursery: Nursery;
  claim: StepContext['claim'];
}

export const earlierSteps = ({ folders, journal }: StepServices): Earlier => ({
  record: (id) => journal.step(id),
  conversation: (id) => storedConversation(folders, journal.record.runId, id),
});

/** One step, from where its log ends to its outcome. */
export class LiveStep {
  readonly stop: AbortController = new AbortController();
  readonly #step: Step;
  readonly #services: StepServices;
  readonly #conversation = new Conversation();
  /** Set once the step has read its log. */
  #family: Family | undefined;

  constructor(step: Step, services: StepServices) {
    this.#step = step;
    this.#services = services;
  }

  readonly emit = (raw: StepEventBody): void => {
    const event = this.#services.redactor.data(raw);
    // A step that has yet to read its log takes the event in from there.
    if (this.#family) this.#conversation.apply(event);
    this.#services.journal.addToStep(this.#step.summary.id, event);
    this.#family?.apply(event);
  };

  async run(lease: Lease): Promise<Failure | null> {
    const { signal } = this.stop;
    const { timeoutSeconds = -1, summary } = this.#step;
    const deadlines = [
      deadline(this.stop, timeoutSeconds, "Raise the step's timeout."),
      deadline(this.stop, summary.standingLimits?.maxSecondsPerStep ?? -1, 'Raise it with /set maxSecondsPerStep.'),
    ];
    const ending = await this.#carryOn(lease).catch((error: unknown) =>
      signal.aborted ? abortFailure(signal) : thrownFailure(error),
    );
    for (const callOff of deadlines) callOff();
    const failure = ending === 'skipped' ? null : ending;
    this.emit({ type: 'step_end', status: ending === 'skipped' ? ending : statusOf(failure), failure });
    return failure;
  }

  async #carryOn(lease: Lease): Promise<Failure | null | 'skipped'> {
    const { folders, journal, budget, approvals, nursery, claim } = this.#services;
    const { executor, isWanted, begin } = this.#step;
    const {
      emit,
      stop: { signal },
    } = this;
    const conversation = this.#conversation;
    const { runId } = journal.record;
    const history = [...stepEvents(folders, runId, this.#step.summary.id)];
    const family = new Family({ id: this.#step.summary.id, conversation, signal, lease, emit }, nursery);
    for (const event of history) for (const state of [conversation, family]) state.apply(event);
    this.#family = family;
    signal.throwIfAborted();

    const earlier = earlierSteps(this.#services);
    if (!conversation.hasBegun && isWanted && !isWanted(earlier)) return 'skipped';
    const start = conversation.hasBegun ? undefined : await begin(earlier);
    const { id, name, task } = journal.step(this.#step.summary.id);
    const summary = { ...this.#step.summary, name, task: start?.task ?? task };
    emit({ type: 'step_start', version: LOG_VERSION, summary });
    if (start?.forked && conversation.messages.length === 0) emit({ type: 'fork', messages: start.forked });
    if (start) emit({ type: 'message', message: { role: 'user', content: start.opening } });
    if (conversation.needsUrging) emit(note('The task is not finished. Go on with it.'));

    const context: StepContext = {
      runId,
      socket: journal.socket.path,
      family,
      claim,
      signal,
      timeoutSeconds: this.#step.timeoutSeconds,
      emit,
      history,
      earlier,
      meter: withStandingLimits(budget.meter(summary), folders, summary.standingLimits),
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
