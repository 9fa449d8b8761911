import { writtenForms } from '../credentials/secret-names.ts';
import { shortened } from '../shortened.ts';
import type { Endpoint } from './endpoint.ts';
import type { ModelFailure, ModelFailureKind } from './model.ts';

export interface FaultDetails {
  /** The server's own words. */
  said?: string;
  advice?: string;
  httpStatus?: number;
  retryAfterMs?: number;
  isTransient?: boolean;
  mayBeBilled?: boolean;
  /** The context window, in tokens, that an overflow revealed. */
  window?: number;
}

const TRANSIENT: readonly ModelFailureKind[] = [
  'rate_limit',
  'overloaded',
  'network',
  'stalled',
  'cut_stream',
  'malformed_reply',
];

const BILLED: readonly ModelFailureKind[] = ['stalled', 'cut_stream', 'malformed_reply'];

/** Ends one attempt. It is thrown because it has to pass through the SDK. Its message completes "The server ...". */
export class Fault extends Error {
  readonly kind: ModelFailureKind;
  readonly details: FaultDetails;
  readonly isTransient: boolean;
  readonly mayBeBilled: boolean;

  constructor(kind: ModelFailureKind, message: string, details: FaultDetails = {}) {
    super(message);
    this.kind = kind;
    this.details = details;
    this.isTransient = details.isTransient ?? TRANSIENT.includes(kind);
    this.mayBeBilled = details.mayBeBilled ?? BILLED.includes(kind);
  }
}

const LONGEST_QUOTE = 500;
const SHORTEST_SECRET = 4;

const ADVICE: Partial<Record<ModelFailureKind, string>> = {
  quota: "Check the account's credit and limits, or use another profile.",
  not_found: "Check the profile's model (/model lists them) and its base-url, which often ends in /v1.",
  bad_request: "Check the profile's model and parameters.",
  context_overflow: 'Give the task less input, or use a model with a larger context.',
  network: "Check that the server is running, and the profile's base-url.",
  malformed_reply: "Check that the profile's provider and base-url match the server.",
};

/** Puts a fault in words that are safe to show. */
export function failureOf({ kind, message, details }: Fault, endpoint: Endpoint): ModelFailure {
  const { said, httpStatus, retryAfterMs, advice = kind === 'auth' ? endpoint.keyAdvice : ADVICE[kind] } = details;
  const shown = shortened(plain(said ?? '', endpoint.secrets), LONGEST_QUOTE);
  const sentences = [
    plain(`${endpoint.root} ${message}`, endpoint.secrets) + (shown ? `: ${shown.replace(/[^.!?]$/, '$&.')}` : '.'),
    retryAfterMs ? `It asks for a wait of ${Math.ceil(retryAfterMs / 1000)} s.` : '',
    advice,
  ];
  return {
    kind,
    message: sentences.filter(Boolean).join(' '),
    ...(httpStatus !== undefined && { httpStatus }),
    ...(retryAfterMs !== undefined && { retryAfterMs }),
  };
}

/** One line, with no secret and nothing that a terminal acts on. */
export function plain(text: string, secrets: readonly string[]): string {
  const forms = secrets
    .filter((secret) => secret.length >= SHORTEST_SECRET)
    .flatMap(writtenForms)
    .sort((a, b) => b.length - a.length);
  const hidden = forms.reduce((rest, form) => rest.replaceAll(form, '[hidden]'), text);
  return hidden.replace(/[\s\p{Cc}\p{Cf}]+/gu, ' ').trim();
}
