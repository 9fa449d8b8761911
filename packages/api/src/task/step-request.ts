import { relative, resolve } from 'node:path';
import { narrowestMode, UsageError } from '@errand/core';
import { realPathOf } from '../real-paths.ts';
import { checkFlags, type StepRequest } from './request.ts';
import type { OwnOptions, RunSpec } from './spec.ts';

/** Joins the command line with what a plan says. The plan fills in what the user left open, and otherwise only narrows. */
export function stepRequest(
  { flags, shared = {}, plan, from }: RunSpec,
  own: OwnOptions = {},
  warn: (message: string) => void,
): StepRequest {
  if (!plan) return { ...flags, agent: flags.agent ?? '' };
  const said: OwnOptions = { ...shared, ...own };
  const { agent, maxTurns, maxTokens, maxCost } = said;
  if (agent === undefined) throw new UsageError('It names no subagent. Add "agent".');
  checkFlags(said);
  const wider = [
    said.permissions &&
      narrowestMode(said.permissions, flags.permissions ?? 'workspace') !== said.permissions &&
      `--permissions ${said.permissions}`,
    said.network && !flags.network && '--network',
    said.noSandbox && !flags.noSandbox && '--no-sandbox',
    ...(said.env ?? []).map((name) => !flags.env?.includes(name) && `--env ${name}`),
    ...(said.allow ?? []).map((rule) => !flags.allow?.includes(rule) && `--allow '${rule}'`),
  ].filter(Boolean);
  if (wider.length > 0)
    warn(
      `A plan can only narrow, so ${plan.name} doesn't get all that it asks for. To grant it, add ${wider.join(' ')}`,
    );

  if (!plan.isTrusted && ((said.worker && !flags.worker) || (said.project && !flags.project)))
    throw new UsageError(
      `${plan.name} comes from this project, so it can't choose a worker or its project. Review it with /trust ${plan.name}`,
    );

  const chosen = resolve(from, flags.cwd ?? '.');
  return {
    ...flags,
    agent,
    profile: flags.profile ?? said.profile,
    model: flags.model ?? (flags.profile === undefined ? said.model : undefined),
    cwd: said.cwd === undefined ? flags.cwd : resolve(chosen, said.cwd),
    network: flags.network && said.network !== false,
    noSandbox: flags.noSandbox && said.noSandbox !== false,
    env: flags.env?.filter((name) => said.env?.includes(name) ?? true),
    outputSchema: flags.outputSchema ?? said.outputSchema,
    failOn: [...(flags.failOn ?? []), ...(said.failOn ?? [])],
    check: flags.check ?? said.check,
    checkTimeout: flags.checkTimeout ?? said.checkTimeout,
    isolated: flags.isolated || said.isolated,
    base: flags.base ?? said.base,
    worker: flags.worker ?? said.worker,
    project: flags.project ?? said.project,
    noMerge: flags.noMerge || said.noMerge,
    agentScope: flags.agentScope ?? said.agentScope,
    confirmProjectAgents: flags.confirmProjectAgents || said.confirmProjectAgents,
    plan: {
      ...plan,
      limits: { maxTurns, maxTokens, maxCost },
      narrowing: [shared, own].map(({ tools, permissions, deny }) => ({ tools, permissions, deny })),
      choosesModel: flags.profile === undefined && (said.profile ?? said.model) !== undefined,
      choosesCheck: flags.check === undefined && said.check !== undefined,
      wayBack: relative(realPathOf(resolve(chosen, said.cwd ?? '.')), realPathOf(chosen)),
      reads: [...(shared.reads ?? []), ...(own.reads ?? [])],
    },
  };
}
