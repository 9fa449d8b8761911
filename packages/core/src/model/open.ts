import type { Member, ResolvedProfile } from '../profiles/resolved.ts';
import { UsageError } from '../usage-error.ts';
import type { ModelAccess } from './access.ts';
import { resolveEndpoint } from './endpoint.ts';
import { failoverModel } from './failover.ts';
import { MissingKey } from './key.ts';
import type { Model } from './model.ts';
import { REPLAY, requireProvider } from './providers.ts';
import type { Route } from './route.ts';
import { serverRoute } from './server-route.ts';

export async function openRoutes(profile: ResolvedProfile, access: ModelAccess): Promise<Model> {
  const routes: Route[] = [];
  const keyless: string[] = [];
  for (const member of profile.members) {
    try {
      routes.push(await openRoute(member, access));
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      const message = `Profile "${member.name}": ${error.message}`;
      if (!(error instanceof MissingKey) || profile.members.length === 1) throw new UsageError(message);
      keyless.push(message);
    }
  }
  if (routes.length === 0) throw new UsageError(`No member of "${profile.name}" has a key.\n${keyless.join('\n')}`);
  for (const message of keyless) access.warn(`Skipping a member of "${profile.name}". ${message}`);
  return failoverModel(routes);
}

async function openRoute(member: Member, access: ModelAccess): Promise<Route> {
  const provider = await requireProvider(member.provider);
  if (provider !== REPLAY) return serverRoute(await resolveEndpoint(member, provider, access), access);
  const { replayRoute } = await import('./replay/play.ts');
  return replayRoute(member);
}
