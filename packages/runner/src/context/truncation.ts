import { estimateTokens, type Message, type ModelRequest, type Reply } from '@errand/core';
import { reportedInput } from './gauge.ts';

/** No window is this small, so a lower count is a placeholder. */
const SMALLEST_WINDOW = 500;
/** How many tokens must be unaccounted for. Estimates are rough, and some text packs very tightly. */
const MARGIN = 2000;
const LEAST_SHARE = 1 / 3;

/** Notices a server that drops part of the prompt without saying so. */
export class TruncationWatch {
  readonly #warned = new Set<string>();
  /** The last request at which the server's count rose. */
  #peak: { origin: string; sent: number; counted: number } | undefined;

  /** After a compaction, a lower count is to be expected. */
  reset(): void {
    this.#peak = undefined;
  }

  /** A warning, the first time that a member's count gives it away. */
  check(request: ModelRequest, { usage, backend, message: { origin } }: Reply): string | undefined {
    const counted = reportedInput(usage);
    if (counted < SMALLEST_WINDOW || this.#warned.has(origin)) return undefined;
    const sent = estimateTokens({ ...request, messages: request.messages.map(surelyCounted) });
    if (this.#peak?.origin !== origin || counted > this.#peak.counted) this.#peak = { origin, sent, counted };
    const isFarBelow = counted < sent * LEAST_SHARE && sent - counted > MARGIN;
    if (!isFarBelow && sent - this.#peak.sent <= MARGIN) return undefined;
    this.#warned.add(origin);
    return `Profile "${backend.profile}": the server counted ${counted} input tokens of about ${sent} sent, so it is probably dropping part of the conversation. Raise its context length (for Ollama, set OLLAMA_CONTEXT_LENGTH where it runs, or num_ctx in a Modelfile), and set context-limit in the profile to match.`;
  }
}

/** Servers may rightly leave reasoning out, and the worth of an image varies widely. */
function surelyCounted(message: Message): Message {
  const content = message.content.filter(({ type }) => type === 'text' || type === 'call');
  return content.length === message.content.length ? message : ({ ...message, content } as Message);
}
