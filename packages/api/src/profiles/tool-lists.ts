import {
  boundProfile,
  covers,
  grantsOf,
  isBalancer,
  needsNaming,
  type Profile,
  type ProfileSettings,
  type Scope,
  type Store,
  type ToolLimit,
  type ToolRule,
  toolLimitOf,
} from '@errand/core';

/** A profile's own tool lists and its members', as far as those can be read. */
export async function profileToolLimits(
  store: Store,
  name: string,
  profile: Profile,
  scope: Scope,
): Promise<ToolLimit[]> {
  const limits = [toolLimitOf(name, profile)];
  for (const memberName of isBalancer(profile) ? profile.profiles : []) {
    const member = await boundProfile(store, memberName, scope).catch(() => undefined);
    if (member) limits.push(toolLimitOf(member.name, member.value));
  }
  return limits;
}

/** Answers whether one of its rules is this one, or gives the whole of this one's tool. */
class RuleSet {
  readonly #exact = new Set<string>();
  readonly #wildcards: ToolRule[] = [];

  constructor(rules: readonly ToolRule[] = []) {
    for (const rule of rules) this.add(rule);
  }

  add(rule: ToolRule): void {
    if (rule.tool.endsWith('*')) this.#wildcards.push(rule);
    else this.#exact.add(rule.pattern === undefined ? rule.tool : `${rule.tool}(${rule.pattern})`);
  }

  has({ tool, pattern }: ToolRule): boolean {
    if (this.#exact.has(tool) || (pattern !== undefined && this.#exact.has(`${tool}(${pattern})`))) return true;
    return this.#wildcards.some((rule) => covers(rule, tool));
  }
}

/** The two lists of a profile that has all these limits. */
export function toolSettings(limits: readonly ToolLimit[]): ProfileSettings {
  const lists = limits.flatMap(({ allowed }) => (allowed ? [grantsOf(allowed)] : []));
  const sets = lists.map((list) => new RuleSet(list));
  // Once saved, an entry would grant, so who named it matters.
  const vouched = new RuleSet(limits.flatMap(({ isUntrusted, allowed }) => (isUntrusted ? [] : grantsOf(allowed))));
  const [kept, allowed] = [new RuleSet(), [] as string[]];
  for (const rule of lists.flat()) {
    if (kept.has(rule) || !sets.every((set) => set.has(rule)) || (needsNaming(rule.tool) && !vouched.has(rule)))
      continue;
    kept.add(rule);
    allowed.push(rule.text);
  }
  const disabled = [...new Set(limits.flatMap((limit) => limit.disabled ?? []))];
  return {
    // In a profile an empty list means no restriction, so "no tools" is written as the one that is always there.
    ...(lists.length > 0 && { 'tools.allowed': allowed.length > 0 ? allowed : ['give_up'] }),
    ...(disabled.length > 0 && { 'tools.disabled': disabled }),
  };
}
