import { relative } from 'node:path';
import { isInside, parseRule, refuseMisspeltRestrictions, type Scope, type Store } from '@errand/core';
import { type KnownAgent, mapAgents } from './catalogue.ts';
import { agentsGiven } from './given.ts';

export interface AgentFinding {
  file: string;
  line: number;
  severity: 'error' | 'warning';
  message: string;
}

interface Checked {
  path: string;
  name: string;
  scope: Scope;
  found: Promise<Omit<AgentFinding, 'file'>[]>;
}

async function findingsIn(agent: KnownAgent): Promise<Omit<AgentFinding, 'file'>[]> {
  if ('error' in agent) return [{ line: agent.line ?? 1, severity: 'error', message: agent.problem ?? agent.error }];
  const { text, value, remarks, path } = agent;
  const lineOf = (rule: string): number =>
    text.slice(0, Math.max(text.indexOf(JSON.stringify(rule)), 0)).split('\n').length;
  const findings: Omit<AgentFinding, 'file'>[] = remarks.map(({ line, kind, message }) => ({
    line,
    severity: kind === 'narrowed' ? 'error' : 'warning',
    message: kind === 'dropped' ? `errand leaves out ${message}.` : message,
  }));
  for (const rule of value.tools?.filter((one) => !parseRule(one)) ?? [])
    findings.push({ line: lineOf(rule), severity: 'warning', message: `errand leaves out ${rule}.` });
  for (const rule of value.deny ?? []) {
    await refuseMisspeltRestrictions([rule], path).catch(({ message }: Error) =>
      findings.push({ line: lineOf(rule), severity: 'error', message }),
    );
  }
  return findings;
}

/** Lints the files and folders given, or else every agent that can be found. It reads no profile and calls no model. */
export async function checkAgents(
  store: Store,
  paths: readonly string[],
): Promise<{ files: number; findings: AgentFinding[] }> {
  const check = (agent: KnownAgent): Checked => ({
    path: agent.path,
    name: agent.name,
    scope: agent.layer.scope,
    found: findingsIn(agent),
  });
  const agents = paths.length > 0 ? (await agentsGiven(store, paths)).map(check) : await mapAgents(store, check);
  const shown = (path: string): string => (isInside(store.cwd, path) ? relative(store.cwd, path) : path);
  const firsts = new Map<string, string>();
  const findings: AgentFinding[] = [];
  for (const { path, name, scope, found } of agents) {
    const key = `${scope} ${name.toLowerCase()}`;
    const twin = firsts.get(key);
    if (!twin) firsts.set(key, path);
    else
      findings.push({
        file: shown(path),
        line: 1,
        severity: 'warning',
        message: `${shown(twin)} is also named "${name}".`,
      });
    for (const finding of await found) findings.push({ file: shown(path), ...finding });
  }
  return { files: agents.length, findings };
}
