import { resolve } from 'node:path';
import {
  covers,
  type Entry,
  grantsOf,
  MODES,
  needsNaming,
  type Permissions,
  type ResolvedProfile,
  refuseMisspeltRestrictions,
  requireToolNames,
  type SettingsInForce,
  TOOL_NAMES,
  type ToolLimit,
  type ToolRule,
  toolNamed,
  UsageError,
} from '@errand/core';
import { ROLES, type Subagent, subagentToolLimit } from '@errand/subagents';
import { buildPolicy, modeOf, type Policy, type ToolSetup } from '@errand/tools';
import type { StepRequest } from './request.ts';

/** What a step may do, and who said so. */
export interface Access {
  policy: Policy;
  shell: ToolSetup['shell'];
  limits: ToolLimit[];
  narrowing: Permissions[];
  /** What `--tools` names. */
  asked: ToolRule[];
  /** What the subagent or its profile names. */
  listed: ToolRule[];
  /** What is named by someone whose word can grant a tool that reaches the network. */
  granted: ToolRule[];
  /** Those of them that are in tool lists. */
  inLists: ToolRule[];
  /** Those of them that are allow rules, and so do more than offer a tool. */
  allowed: ToolRule[];
  isTrusted: boolean;
}

export async function accessOf(
  request: StepRequest,
  cwd: string,
  agent: Entry<Subagent>,
  profile: ResolvedProfile,
  inForce: SettingsInForce,
): Promise<Access> {
  const { permissions: mode, allow, deny, tools, network = false, env: passEnv = [] } = request;
  await requireToolNames([...(tools ?? []), ...(allow ?? []), ...(deny ?? [])]);
  if (mode !== undefined && !MODES.includes(mode)) throw new UsageError(`--permissions takes ${MODES.join(', ')}.`);

  const { name: planName = '', narrowing: planned = [], isTrusted: trustsPlan = true } = request.plan ?? {};
  await requireToolNames(planned.flatMap((said) => [...(said.tools ?? []), ...(said.deny ?? [])]));
  const inPlan = grantsOf(planned.flatMap((said) => said.tools ?? []));
  const own = subagentToolLimit(agent.name, agent.value);
  const limits: ToolLimit[] = [
    own,
    ...profile.toolLimits,
    ...(request.inherited?.toolLimits ?? inForce.toolLimits),
    ...planned.map((said) => ({ source: planName, allowed: said.tools })),
    { source: '--tools', allowed: tools },
  ];
  const permissions = [...inForce.granted, { source: 'the command line', mode, allow, deny }];
  const asked = grantsOf(tools);
  const listed: ToolRule[] = [
    // Not parsed, so that a name which no server may have is reported like any that is missing.
    ...(agent.value.mcpServers ?? []).map((name) => ({
      text: `mcp__${name}`,
      tool: toolNamed(`mcp__${name}`) ?? `mcp__${name}__*`,
      pattern: undefined,
    })),
    ...grantsOf([own, ...profile.toolLimits].flatMap((limit) => limit.allowed ?? [])),
    ...grantsOf(agent.value.role && inForce.services.search && ROLES[agent.value.role].withSearch),
  ];
  const inSettings = grantsOf(inForce.toolLimits.flatMap((limit) => (limit.isUntrusted ? [] : (limit.allowed ?? []))));
  // An untrusted subagent chooses its profile, and an untrusted plan its subagent, so their lists grant nothing either.
  const isTrusted = agent.trusted && trustsPlan;
  const named = [...asked, ...(trustsPlan ? inPlan : []), ...(isTrusted ? [...listed, ...inSettings] : [])];
  const inLists = request.inherited ? withinLeads(named, request.inherited.inLists) : named;
  const inRules = grantsOf(permissions.flatMap((one) => one.allow ?? []));

  const narrowing = [
    ...(request.inherited?.narrowing ?? inForce.narrowing),
    ...planned.map((said) => ({ source: planName, mode: said.permissions, deny: said.deny })),
    { source: own.source, mode: agent.value.permissions, deny: agent.value.deny },
  ];
  await refuseMisspeltBans(limits, [...permissions, ...narrowing]);
  const toolLimits = [...limits, ...reachOfRules(inLists, inRules)];
  // By moving a step, a plan must not slip from under a deny rule, nor a stranger's plan shift what is allowed.
  const chosen = request.moved?.from ?? resolve(cwd, request.plan?.wayBack ?? '');
  const folders = trustsPlan && !request.moved ? { cwd, otherFolder: chosen } : { cwd: chosen, otherFolder: cwd };
  const policy = await buildPolicy({ ...folders, granted: permissions, narrowing, toolLimits });
  // A worker's profile has no members here.
  const times = { ...inForce.files[0]?.value.foreground?.ephemeralSettings, ...profile.members.at(0)?.settings };
  const shell = {
    confined: !request.noSandbox && modeOf(policy) !== 'full',
    network,
    passEnv,
    usualSeconds: times['shell-default-timeout-seconds'],
    mostSeconds: times['shell-max-timeout-seconds'],
  };
  return {
    policy,
    shell,
    limits,
    narrowing,
    asked,
    listed: [...listed, ...inPlan],
    granted: [...inLists, ...inRules],
    inLists,
    allowed: inRules,
    isTrusted,
  };
}

export async function refuseMisspeltBans(
  limits: readonly ToolLimit[],
  permissions: readonly Permissions[],
): Promise<void> {
  for (const { source, disabled = [] } of limits) await refuseMisspeltRestrictions(disabled, source);
  for (const { source, deny = [] } of permissions) await refuseMisspeltRestrictions(deny, source);
}

/** A child's lists grant a tool that can carry data out only where its lead's do. Their patterns hold as limits. */
function withinLeads(own: readonly ToolRule[], leads: readonly ToolRule[]): ToolRule[] {
  const isAmong = (rules: readonly ToolRule[], { tool }: ToolRule): boolean => rules.some((rule) => covers(rule, tool));
  const wildcards = own.filter(({ tool }) => tool.endsWith('*'));
  return [
    ...own.filter((rule) => !needsNaming(rule.tool) || isAmong(leads, rule)),
    ...leads.filter((rule) => needsNaming(rule.tool) && isAmong(wildcards, rule)),
  ];
}

/** A tool that only rules grant, as `--allow 'fetch_url(example.com)'` does, reaches no further than those rules. */
function reachOfRules(inLists: readonly ToolRule[], inRules: readonly ToolRule[]): ToolLimit[] {
  const fetching = (rules: readonly ToolRule[]): string[] =>
    rules.filter((rule) => covers(rule, 'fetch_url')).map((rule) => rule.text);
  if (fetching(inLists).length > 0 || fetching(inRules).length === 0) return [];
  return [
    {
      source: '--allow',
      allowed: [...TOOL_NAMES.filter((tool) => tool !== 'fetch_url'), 'mcp__*', ...fetching(inRules)],
    },
  ];
}
