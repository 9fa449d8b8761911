import type { Member, ResolvedProfile } from '../profiles/resolved.ts';
import { UsageError } from '../usage-error.ts';
import type { ModelAccess } from './access.ts';
import { ACP, refuseAsModel } from './acp.ts';
import { failoverModel } from './balancer/failover.ts';
import { type Lane, laneOf } from './balancer/lane.ts';
import { rotationOf, takeTurn } from './balancer/rotation.ts';
import { laneStatus, type MemberStatus, type ProfileStatus, resetHealth, UNLIMITED } from './balancer/status.ts';
import { bucketRoute } from './bucket-route.ts';
import { resolveEndpoints } from './endpoint.ts';
import { MissingKey } from './key.ts';
import type { Model } from './model.ts';
import { REPLAY, requireProvider } from './providers.ts';
import type { Route } from './route.ts';
import { serverRoute } from './server-route.ts';

interface Opened {
  /** For each member that has a key, a lane for each of its buckets. */
  members: Lane[][];
  keyless: { member: Member; message: string }[];
}

/** Checks a profile once, and returns a maker of models, one for each conversation. */
export async function openRoutes(profile: ResolvedProfile, access: ModelAccess): Promise<() => Model> {
  const { members, keyless } = await openMembers(profile, access);
  const reasons = keyless.map(({ message }) => message);
  if (members.length === 0)
    throw new UsageError(
      [...(reasons.length > 1 ? [`No member of "${profile.name}" has a key.`] : []), ...reasons].join('\n'),
    );
  for (const reason of reasons) access.warn(`Skipping a member of "${profile.name}". ${reason}`);
  async function order(): Promise<Lane[]> {
    const first =
      profile.policy === 'roundrobin' ? (await takeTurn(rotationOf(access.folders, profile.name))) % members.length : 0;
    return [...members.slice(first), ...members.slice(0, first)].flat();
  }
  return () => failoverModel(members.flat(), order);
}

export async function readStatus(
  profile: ResolvedProfile,
  access: ModelAccess,
  reset: boolean,
): Promise<ProfileStatus> {
  const { name, policy } = profile;
  const { members, keyless } = await openMembers(profile, access);
  if (reset) resetHealth(access.folders, name, members.flat());
  const position = policy === 'roundrobin' ? (rotationOf(access.folders, name).read() ?? 0) : -1;
  const unusable = keyless.map(({ member, message }): MemberStatus => {
    return {
      profile: member.name,
      provider: member.provider,
      model: member.model,
      state: 'no key',
      reason: message,
      ...UNLIMITED,
    };
  });
  const next = position < 0 ? undefined : members[position % members.length]?.[0]?.route.backend.profile;
  return { name, policy, next: next ?? null, members: [...members.flat().map(laneStatus), ...unusable] };
}

async function openMembers(profile: ResolvedProfile, access: ModelAccess): Promise<Opened> {
  const opened: Opened = { members: [], keyless: [] };
  for (const member of profile.members) {
    try {
      opened.members.push((await routesOf(member, access)).map((route) => laneOf(access.folders, route)));
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      const message = `Profile "${member.name}": ${error.message}`;
      if (!(error instanceof MissingKey)) throw new UsageError(message);
      opened.keyless.push({ member, message });
    }
  }
  return opened;
}

async function routesOf(member: Member, access: ModelAccess): Promise<Route[]> {
  const provider = await requireProvider(member.provider);
  if (provider === ACP) refuseAsModel();
  if (provider !== REPLAY) {
    const endpoints = await resolveEndpoints(member, provider, access);
    return endpoints.map((endpoint) => bucketRoute(serverRoute(endpoint, access), endpoint, access));
  }
  const { replayRoute } = await import('./replay/play.ts');
  return [await replayRoute(member)];
}
