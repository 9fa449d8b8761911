import { estimateTokens, type ModelRequest, type Usage } from '@errand/core';

/** A count below this share of the estimate is missing, made up, or that of a truncated prompt. */
const LEAST_CREDIBLE = 1 / 3;
/** The estimate allows several bytes a token, and no tokeniser does worse than one. */
const DENSEST = 4;

/** All input. Some servers leave cached tokens out of their total, against their protocol. */
export function reportedInput({ inputTokens, cacheReadTokens }: Usage): number {
  return cacheReadTokens > inputTokens ? inputTokens + cacheReadTokens : inputTokens;
}

/** Sizes requests in the server's own tokens: its last count, plus an estimate of what is new. */
export class Gauge {
  #estimate = 0;
  #ratio = 1;

  observe(request: ModelRequest, usage: Usage): void {
    this.#estimate = Math.max(1, estimateTokens(request));
    const ratio = reportedInput(usage) / this.#estimate;
    this.#ratio = ratio < LEAST_CREDIBLE ? 1 : ratio;
  }

  tokens(request: ModelRequest): number {
    const estimate = estimateTokens(request);
    const known = Math.min(estimate, this.#estimate);
    return Math.ceil(known * this.#ratio + (estimate - known) * this.#density());
  }

  /** About how many characters of new text make this many tokens. */
  characters(tokens: number): number {
    return Math.floor((tokens * 3) / this.#density());
  }

  #density(): number {
    return Math.min(DENSEST, Math.max(1, this.#ratio));
  }
}
