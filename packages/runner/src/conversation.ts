import { callsOf, type Message, type ToolCall, textOf } from '@errand/core';
import type { Ending } from '@errand/tools';
import type { StepActivity, StepEventBody } from './events.ts';
import { note } from './step.ts';

const UNKNOWN_OUTCOME =
  'The run was interrupted during this call, so its outcome is unknown. Check whether it took effect before you repeat it.';

/** A step's state, as a fold over its events. A live step and one that is resumed from its log are the same. */
export class Conversation {
  readonly messages: Message[] = [];
  /** Messages from outside that the agent has yet to get. */
  readonly inbox: string[] = [];
  /** Whether it has had its task. */
  hasBegun = false;
  /** The turns since the step was last started. */
  turns = 0;
  /** How a tool ended the agent's work, unless something has been said since. */
  ending: Ending | undefined;
  /** The calls of the last reply that have no result yet. */
  unanswered: ToolCall[] = [];
  readonly #started = new Set<string>();
  /** Whether the agent's last word stands as its result, should the step be carried on. */
  #stands = true;

  apply(event: StepEventBody): void {
    switch (event.type) {
      case 'step_start':
        this.turns = 0;
        break;
      case 'fork':
        for (const message of event.messages) this.messages.push(message);
        break;
      case 'inbox':
        this.inbox.push(event.text);
        break;
      case 'message':
        this.hasBegun = true;
        if (event.isFromInbox) this.inbox.shift();
        this.#add(event.message, true);
        break;
      case 'reply':
        this.turns++;
        this.unanswered = callsOf(event.message);
        this.#add(
          event.message,
          event.stop === 'complete' && (this.unanswered.length > 0 || textOf(event.message).trim() !== ''),
        );
        break;
      case 'tool_start':
        this.#started.add(event.call.id);
        break;
      case 'tool_end':
        this.messages.push(event.message);
        this.ending ??= event.ending;
        this.unanswered = this.unanswered.filter(({ id }) => id !== event.message.callId);
        break;
      case 'step_end':
        if (['gave_up', 'schema', 'fail_on', 'loop'].includes(event.failure?.kind ?? '')) this.#stands = false;
        break;
    }
  }

  /** Whether the agent has said that it is done, and nothing has been said to it since. */
  get isConcluded(): boolean {
    return this.unanswered.length === 0 && (this.ending !== undefined || this.messages.at(-1)?.role === 'assistant');
  }

  /** What must be logged before an earlier attempt is carried on. A call that was in flight is never run again. */
  *repairs(): Generator<StepActivity> {
    const lastStarted = this.unanswered.findLastIndex(({ id }) => this.#started.has(id));
    for (const call of this.unanswered.slice(0, lastStarted + 1)) yield resultOf(call, UNKNOWN_OUTCOME);
    if (!this.#stands && this.inbox.length === 0) yield note('The task is not finished. Go on with it.');
  }

  /** The messages, made fit to start another conversation. Signatures are bound to the one that they were made in. */
  forked(): Message[] {
    const closing = this.unanswered.map((call) => resultOf(call, UNKNOWN_OUTCOME).message);
    return [...this.messages, ...closing].map((message) =>
      message.role === 'assistant' ? { ...message, origin: 'fork' } : message,
    );
  }

  #add(message: Message, stands: boolean): void {
    this.messages.push(message);
    this.ending = undefined;
    this.#stands = stands;
    this.#started.clear();
  }
}

function resultOf({ id, name }: ToolCall, text: string): Extract<StepActivity, { type: 'tool_end' }> {
  return {
    type: 'tool_end',
    changedFiles: [],
    message: { role: 'tool', callId: id, name, content: [{ type: 'text', text }], isError: true },
  };
}
