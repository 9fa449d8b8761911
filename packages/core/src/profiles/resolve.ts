import { type Entry, findSlot, getEntry, readEntry } from '../store/collection.ts';
import type { Scope } from '../store/layer.ts';
import type { Store } from '../store/store.ts';
import { UsageError } from '../usage-error.ts';
import { isBalancer, PROFILES, settingsOf, toolLimitOf } from './profiles.ts';
import type { Member, ResolvedProfile } from './resolved.ts';
import type { BalancerProfile, ModelProfile, Profile } from './schemas.ts';
import { ENDPOINT_KEYS } from './setting-keys.ts';

/** The profile that a file in `from` means by this name. A project's file means the project's profile, if it has one. */
export async function boundProfile(store: Store, name: string, from: Scope): Promise<Entry<Profile>> {
  const own = from === 'project' ? await findSlot(store, PROFILES, name, 'project') : undefined;
  return own ? readEntry(PROFILES, own) : getEntry(store, PROFILES, name);
}

export async function resolveProfile(store: Store, name: string, from: Scope = 'user'): Promise<ResolvedProfile> {
  return resolveEntry(store, await boundProfile(store, name, from));
}

export async function resolveEntry(store: Store, entry: Entry<Profile>): Promise<ResolvedProfile> {
  const { name, value } = entry;
  requireTrust(entry);
  const toolLimits = [toolLimitOf(name, value)];
  if (!isBalancer(value))
    return { name, policy: 'failover', members: [memberOf(entry)], ...limitsOf(value, []), toolLimits };

  const members: Member[] = [];
  for (const memberName of value.profiles) {
    const member = await boundProfile(store, memberName, entry.layer.scope).catch((error: unknown) => {
      throw error instanceof UsageError ? new UsageError(`In the load balancer "${name}": ${error.message}`) : error;
    });
    requireTrust(member);
    members.push(memberOf(member, value));
    toolLimits.push(toolLimitOf(member.name, member.value));
  }
  return {
    name,
    policy: value.policy,
    members: members as ResolvedProfile['members'],
    ...limitsOf(value, members),
    toolLimits,
  };
}

/** Each is the profile's own, or else the smallest of its members'. */
function limitsOf(
  profile: Profile,
  members: readonly Member[],
): Pick<ResolvedProfile, 'maxTurns' | 'maxTokens' | 'maxCost' | 'loopThreshold'> {
  const own = settingsOf(profile);
  const limit = (
    key: 'maxTurnsPerPrompt' | 'maxTokensPerRun' | 'maxCostPerRun' | 'toolCallLoopThreshold',
  ): number | undefined => own[key] ?? smallestLimit(members.map(({ settings }) => settings[key]));
  return {
    maxTurns: limit('maxTurnsPerPrompt'),
    maxTokens: limit('maxTokensPerRun'),
    maxCost: limit('maxCostPerRun'),
    loopThreshold: limit('toolCallLoopThreshold'),
  };
}

function requireTrust({ name, path, trusted }: Entry<Profile>): void {
  if (trusted) return;
  throw new UsageError(
    `The profile "${name}" (${path}) comes from this project, and chooses an endpoint and a key source. Review it with /trust, or run on one of your own with --profile.`,
  );
}

export function asMember({ name, value }: Entry<Profile>): ModelProfile {
  if (!isBalancer(value)) return value;
  throw new UsageError(`"${name}" is a load balancer, and can't be a member of one. Name its members instead.`);
}

function memberOf(entry: Entry<Profile>, balancer?: BalancerProfile): Member {
  const [{ name, layer }, value] = [entry, asMember(entry)];
  // One member's key, URL or headers must not reach another, so those are never shared.
  const shared = settingsOf(balancer ?? {});
  for (const key of ENDPOINT_KEYS) delete shared[key];
  const settings = {
    ...settingsOf(value),
    ...(balancer?.contextLimit && { 'context-limit': balancer.contextLimit }),
    ...shared,
  };
  return {
    name,
    provider: value.provider,
    model: value.model,
    modelParams: { ...value.modelParams, ...balancer?.modelParams },
    settings: settings.timeout_ms ? { ...settings, 'stream-first-response-timeout-ms': settings.timeout_ms } : settings,
    buckets: value.auth?.buckets?.length ? value.auth.buckets : value.auth?.type === 'oauth' ? [] : undefined,
    isBalanced: balancer !== undefined,
    baseFolder: layer.baseFolder,
    readNamed: layer.readNamed,
  };
}

/** -1 is no limit, and so the largest. */
export function smallestLimit(limits: readonly (number | undefined)[]): number | undefined {
  const finite = limits.filter((limit): limit is number => limit !== undefined && limit > 0);
  return finite.length > 0 ? Math.min(...finite) : limits.find((limit) => limit === -1);
}
