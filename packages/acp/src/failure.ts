import { RequestError } from '@agentclientprotocol/sdk/unstable';
import { asFields, errorMessage, type ModelFailure, type ModelFailureKind } from '@errand/core';
import type { AcpAgent } from './host.ts';

const AUTH_REQUIRED = -32000;

/** Claude Code's adapter names the cause in `data.errorKind`. */
const CAUSES: ReadonlyMap<unknown, ModelFailureKind> = new Map([
  ['authentication_failed', 'auth'],
  ['billing_error', 'quota'],
  ['rate_limit', 'rate_limit'],
  ['overloaded', 'overloaded'],
  ['server_error', 'overloaded'],
]);

export class AgentFault extends Error {
  readonly kind: ModelFailureKind;

  /** `what` follows the agent's name. */
  constructor(kind: ModelFailureKind, what: string) {
    super(what);
    this.kind = kind;
  }
}

/** Without this extension, Codex gives a provider's error as the text of a turn that ended well. */
export const TYPED_FAILURES = { jetbrains: { air: { version: 1, capabilities: ['sessionFailure'] } } } as const;

const CATEGORIES: ReadonlyMap<unknown, ModelFailureKind> = new Map([
  ['access', 'auth'],
  ['connection', 'network'],
  ['limit', 'rate_limit'],
  ['service', 'overloaded'],
]);

/** The failure that the `_meta` of a prompt's response holds under that extension. */
export function typedFailure(meta: unknown): AgentFault | undefined {
  const { sessionFailure } = asFields(asFields(asFields(meta).jetbrains).air);
  const { severity, category, title } = asFields(sessionFailure);
  if (!sessionFailure || severity === 'warning') return undefined;
  return new AgentFault(CATEGORIES.get(category) ?? 'bad_request', `failed: ${String(title).slice(0, 600)}`);
}

export function failureOf(error: unknown, { name, loginAdvice }: AcpAgent, lastWords: string): ModelFailure {
  if (error instanceof AgentFault) return { kind: error.kind, message: `${name} ${error.message}` };
  const said = errorMessage(error).slice(0, 600).replace(/\.$/, '');
  if (!(error instanceof RequestError))
    return { kind: 'cut_stream', message: `${name} ended before it had answered (${said}).${lastWords}` };
  const { errorKind, details } = asFields(error.data);
  const kind = error.code === AUTH_REQUIRED ? 'auth' : (CAUSES.get(errorKind) ?? 'bad_request');
  if (kind === 'auth') return { kind, message: `${name} needs a login (${said}). ${loginAdvice}` };
  return {
    kind,
    message: `${name} failed: ${said}${typeof details === 'string' ? `: ${details.slice(0, 600)}` : ''}.`,
  };
}
