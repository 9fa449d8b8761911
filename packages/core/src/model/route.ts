import type { ProfileSettings } from '../profiles/schemas.ts';
import type { Backend, ModelContext, ModelFailure, ModelOutcome, ModelRequest } from './model.ts';

export type Attempt =
  | Exclude<ModelOutcome, { type: 'failure' }>
  | {
      type: 'failure';
      failure: ModelFailure /** Whether the same request might soon succeed. */;
      isTransient: boolean;
    };

/** One way to get a reply. It makes a single attempt: trying again, here or elsewhere, is the caller's business. */
export interface Route {
  backend: Backend;
  settings: ProfileSettings;
  recording?: string;
  ask(request: ModelRequest, context: ModelContext): Promise<Attempt>;
}
