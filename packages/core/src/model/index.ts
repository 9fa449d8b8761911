import type { Member, ResolvedProfile } from '../profiles/resolved.ts';
import type { ModelAccess } from './access.ts';
import type { ModelList } from './list-models.ts';
import type { Model } from './model.ts';

export { isVariableName } from '../credentials/secret-names.ts';
export type { ModelAccess } from './access.ts';
export { checkBaseUrl } from './base-url.ts';
export type { ModelList } from './list-models.ts';
export { PROVIDER_NAMES, requireProvider } from './providers.ts';
export { recordModel } from './replay/record.ts';

/** Every fault of configuration is a UsageError here, before any request. */
export async function openModel(profile: ResolvedProfile, access: ModelAccess): Promise<Model> {
  const { openRoutes } = await import('./open.ts');
  return openRoutes(profile, access);
}

/** Asks the member's server which models it has. */
export async function listModels(member: Member, access: ModelAccess, signal: AbortSignal): Promise<ModelList> {
  const { fetchModelList } = await import('./list-models.ts');
  return fetchModelList(member, access, signal);
}
