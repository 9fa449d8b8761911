import type { IncomingHttpHeaders } from 'node:http';
import { Fault } from './fault.ts';
import { asFields, asList, asText, type Fields, isFields } from './json.ts';
import type { ModelFailureKind } from './model.ts';
import { retryHint } from './retry-hint.ts';

type Rules = readonly (readonly [ModelFailureKind, RegExp])[];

/** Codes that settle the matter. A spent quota comes first, because it arrives dressed as a rate limit. */
const CODES: Rules = [
  ['quota', /insufficient_quota|credit_balance|(spend|usage)_limit|billing_|PerDay|Daily/],
  ['context_overflow', /context_length_exceeded|exceed_context_size|request_too_large/],
  ['auth', /invalid_api_key|authentication_error|permission_error|API_KEY_INVALID|PERMISSION_DENIED|UNAUTHENTICATED/],
  ['rate_limit', /rate_limit|slow_down|RESOURCE_EXHAUSTED/],
  ['overloaded', /overloaded|UNAVAILABLE/],
  ['not_found', /not_found/i],
];

/** Throttling comes before overflow, since both speak of too many tokens. */
const PHRASES: Rules = [
  [
    'quota',
    /credit balance is too low|specified (workspace )?API usage limits|insufficient (balance|credits)|enable billing/i,
  ],
  ['rate_limit', /rate limit|too many requests|throttl/i],
  [
    'context_overflow',
    /prompt is too long|maximum (context|prompt) length|exceeds the (available )?context|input token count.{0,40}exceeds the maximum|context (length|size|window) (has been |is )?exceeded|exceed context limit/i,
  ],
];

const STATUSES: Readonly<Record<number, ModelFailureKind>> = {
  401: 'auth',
  402: 'quota',
  403: 'auth',
  404: 'not_found',
  408: 'overloaded',
  409: 'overloaded',
  413: 'context_overflow',
  429: 'rate_limit',
};

/** How overflow errors name the window: OpenAI, vLLM and xAI; Anthropic, twice; Gemini; llama.cpp. */
const WINDOW =
  /(?:maximum (?:context|prompt) length is|tokens >|context limit: \d+ \+ \d+ >|tokens allowed|available context size) \(?(\d[\d,]*)/i;

/** Longer texts are pages, not messages. */
const LONGEST_MESSAGE = 16_384;

/**
 * Reads an error in any protocol's envelope. `response` is absent for one that came inside a successful response.
 * `body` is the parsed JSON, or else the text.
 */
export function classify(body: unknown, response?: { status: number; headers: IncomingHttpHeaders }): Fault {
  const error = errorIn(body);
  const said = (asText(error.message) || asText(error.detail) || describe(body)).slice(0, LONGEST_MESSAGE);
  const details = Array.isArray(error.details) ? error.details.map(asFields) : [asFields(error.details)];
  const quotas = details.flatMap((detail) => asList(detail.violations).map((entry) => asFields(entry).quotaId));
  const codes = [error.code, error.type, error.status, ...quotas, ...details.flatMap((d) => [d.reason, d.error_code])]
    .map(asText)
    .join(' ');
  const status = response?.status ?? [error.code, error.status].map(Number).find((n) => n >= 400 && n < 600);
  const kind = match(CODES, codes) ?? match(PHRASES, said) ?? byStatus(status, codes);
  const shouldRetry = response?.headers['x-should-retry'];
  return new Fault(kind, response ? `answered ${response.status}` : 'reported an error in its reply', {
    said,
    httpStatus: status,
    mayBeBilled: !response,
    window: kind === 'context_overflow' ? windowIn(error, said) : undefined,
    retryAfterMs: retryHint(response?.headers ?? {}, details, said),
    isTransient: shouldRetry === 'true' ? true : shouldRetry === 'false' ? false : undefined,
  });
}

function windowIn(error: Fields, said: string): number | undefined {
  const window = Number(error.n_ctx ?? WINDOW.exec(said)?.[1]?.replaceAll(',', ''));
  return window > 0 ? window : undefined;
}

function errorIn(body: unknown): Fields {
  // Gemini wraps its envelope in an array.
  const envelope = asFields(Array.isArray(body) ? body[0] : body);
  if (isFields(envelope.error)) return envelope.error;
  return typeof envelope.error === 'string' ? { message: envelope.error, ...envelope } : envelope;
}

function describe(body: unknown): string {
  return typeof body === 'string' ? body : (JSON.stringify(body) ?? '');
}

function match(rules: Rules, text: string): ModelFailureKind | undefined {
  return rules.find(([, pattern]) => pattern.test(text))?.[0];
}

function byStatus(status: number | undefined, codes: string): ModelFailureKind {
  if (status === undefined) return /invalid_/i.test(codes) ? 'bad_request' : 'overloaded';
  return STATUSES[status] ?? (status >= 500 ? 'overloaded' : 'bad_request');
}
