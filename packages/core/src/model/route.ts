import type { ProfileSettings } from '../profiles/schemas.ts';
import type { Backend, ModelContext, ModelFailure, ModelOutcome, ModelRequest } from './model.ts';

export interface FailedAttempt {
  type: 'failure';
  failure: ModelFailure;
  /** Whether the same request might soon succeed. */
  isTransient: boolean;
  /** Whether the model may have begun on the request. */
  mayBeBilled?: boolean;
}

export type Attempt = Exclude<ModelOutcome, { type: 'failure' }> | FailedAttempt;

/** One way to get a reply. It makes a single attempt: trying again, here or elsewhere, is the caller's business. */
export interface Route {
  backend: Backend;
  settings: ProfileSettings;
  modelParams?: Record<string, unknown>;
  /** Names its health record. It changes with the URL, the model and the key, and reveals none of them. */
  identity: string;
  /** The size of its context window in tokens, if known. */
  readonly window?: number | undefined;
  recording?: string;
  ask(request: ModelRequest, context: ModelContext): Promise<Attempt>;
}
