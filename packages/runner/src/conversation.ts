import { callsOf, type Message, type ToolCall, textOf } from '@errand/core';
import { type Ending, UNKNOWN_OUTCOME } from '@errand/tools';
import type { StepEventBody } from './events.ts';

/** A step's state, as a fold over its events. A live step and one that is resumed from its log are the same. */
export class Conversation {
  readonly messages: Message[] = [];
  /** Messages from outside that the agent has yet to get. */
  readonly inbox: Extract<StepEventBody, { type: 'inbox' }>[] = [];
  /** The length of the longest chain of messages between agents that has reached it. */
  hops = 0;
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
        this.inbox.push(event);
        this.hops = Math.max(this.hops, event.hops ?? 0);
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

  /** Whether an earlier attempt ended in a way that carrying on must first answer. */
  get needsUrging(): boolean {
    return !this.#stands && this.inbox.length === 0 && this.unanswered.length === 0;
  }

  wasStarted({ id }: ToolCall): boolean {
    return this.#started.has(id);
  }

  /** The messages, made fit to start another conversation. Signatures are bound to the one that they were made in. */
  forked(): Message[] {
    const content = [{ type: 'text', text: UNKNOWN_OUTCOME } as const];
    const closing = this.unanswered.map(
      ({ id, name }): Message => ({ role: 'tool', callId: id, name, content, isError: true }),
    );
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
