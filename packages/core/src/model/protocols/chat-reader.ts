import { classify } from '../classify.ts';
import { asFields, asList, asText, type Fields, isFields } from '../json.ts';
import type { ReplyPart } from '../messages.ts';
import { type ReplyReader, unlawfulReply } from '../sdk/reader.ts';
import { CallAssembler } from './chat-calls.ts';
import { validators } from './validators.ts';

/** What compatible servers say in place of OpenAI's words. */
const FINISH_REASONS: ReadonlyMap<string, string> = new Map([
  ['eos', 'stop'],
  ['eos_token', 'stop'],
  ['end_turn', 'stop'],
  ['stop_sequence', 'stop'],
  ['tool_use', 'tool_calls'],
  ['max_tokens', 'length'],
  ['model_length', 'length'],
]);

/** Folds a stream of chat chunks, with the quirks of the many servers that send them, into one regular chunk. */
export class ChatReader implements ReplyReader {
  state: ReplyReader['state'] = 'open';
  readonly #calls = new CallAssembler();
  readonly #content: Fields[] = [];
  readonly #details: Fields[] = [];
  #reasoning = '';
  #isReasoningContent = false;
  #refusal = '';
  #finishReason = '';
  #usage: Fields | undefined;

  read(event: Fields): void {
    const choice = asFields(asList(event.choices)[0]);
    // Moonshot puts the usage in the choice.
    const usage = event.usage ?? choice.usage;
    if (isFields(usage)) this.#usage = usage;
    const reason = asText(choice.finish_reason).toLowerCase();
    if (choice.error || reason === 'error') throw classify(choice.error ? choice : 'finish_reason is "error"');
    const delta = asFields(choice.delta ?? choice.message);
    this.#addContent(delta.content);
    this.#addReasoning(delta);
    this.#refusal += asText(delta.refusal);
    for (const fragment of asList(delta.tool_calls)) this.#calls.add(asFields(fragment));
    if (!reason) return;
    // Some servers end with a second, plain "stop", which must not hide a cut.
    if (!this.#finishReason || reason !== 'stop') this.#finishReason = FINISH_REASONS.get(reason) ?? reason;
    this.state = 'finished';
  }

  done(): void {
    this.state = 'closed';
  }

  whole(document: Fields): void {
    this.read(document);
  }

  events(): string[] {
    const delta = { content: this.#content, refusal: this.#refusal, tool_calls: this.#calls.finish() };
    const choice = { delta, finish_reason: this.#finishReason || 'stop' };
    const usage = this.#usage;
    const chunk = { choices: [choice], usage };
    if (!validators.chatReply({ ...delta, usage })) throw unlawfulReply(JSON.stringify(chunk));
    return [JSON.stringify(chunk)];
  }

  extraParts(): ReplyPart[] {
    const details = this.#details.length > 0 ? this.#details : undefined;
    if (!this.#reasoning && !this.#isReasoningContent && !details) return [];
    const chat = { isReasoningContent: this.#isReasoningContent, details };
    return [{ type: 'reasoning', text: this.#reasoning, opaque: { chat } }];
  }

  /** Mistral sends a list of parts where others send text. */
  #addContent(content: unknown): void {
    const last = this.#content.at(-1);
    if (typeof content !== 'string') for (const part of asList(content)) this.#content.push(asFields(part));
    else if (last?.type === 'text') last.text = asText(last.text) + content;
    else this.#content.push({ type: 'text', text: content });
  }

  #addReasoning(delta: Fields): void {
    this.#isReasoningContent ||= typeof delta.reasoning_content === 'string';
    this.#reasoning += asText(delta.reasoning_content) || asText(delta.reasoning);
    // OpenRouter streams each signed block of text in pieces.
    for (const detail of asList(delta.reasoning_details).map(asFields)) {
      const last = this.#details.at(-1);
      const continues = last?.type === 'reasoning.text' && detail.type === last.type && detail.index === last.index;
      if (continues) Object.assign(last, detail, { text: asText(last.text) + asText(detail.text) });
      else this.#details.push(detail);
    }
  }
}
