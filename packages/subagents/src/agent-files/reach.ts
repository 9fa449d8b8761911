import { type Mode, narrowestMode, needsNaming, parseRule } from '@errand/core';
import { commonRules } from '../narrowing.ts';
import type { Subagent } from '../schemas.ts';
import { BASIC_TOOLS } from './tool-table.ts';

/** What a file lets its agent do, gathered key by key. No key can give back what another took. */
export class Reach {
  tools: string[] | undefined;
  readonly deny: Set<string> = new Set();
  mode: Mode | undefined;
  /** Whom its tool list lets it delegate to. */
  delegates: string[] = [];
  /** Whom a separate key limits that to. */
  onlyDelegates: string[] | undefined;
  servers: string[] = [];
  #isListed = false;

  /** `isList` is false for rules that only switch tools on and off. */
  allowOnly(rules: readonly string[], isList = true): void {
    this.tools = this.tools ? commonRules(this.tools, rules) : [...new Set(rules)];
    this.#isListed ||= isList;
  }

  forbid(rules: readonly string[]): void {
    for (const rule of rules) this.deny.add(rule);
  }

  narrow(mode: Mode): void {
    this.mode = narrowestMode(mode, this.mode);
  }

  withholdAll(): void {
    this.allowOnly([]);
    this.onlyDelegates = [];
  }

  fields(): Pick<Subagent, 'tools' | 'deny' | 'permissions' | 'subagents' | 'mcpServers'> {
    const { tools, mode, delegates, onlyDelegates: only = ['*'], servers } = this;
    const deny = [...this.deny].filter((rule) => rule !== 'task');
    const named = delegates.includes('*')
      ? only
      : delegates.filter((name) => only.includes('*') || only.includes(name));
    return {
      ...(tools && { tools }),
      ...(deny.length > 0 && { deny }),
      ...(mode && { permissions: mode }),
      ...(named.length > 0 && !this.deny.has('task') && { subagents: named.includes('*') ? '*' : named }),
      ...(servers.length > 0 && !this.#isListed && { mcpServers: servers }),
    };
  }
}

/** Rules that switch tools on and off in order, the last that fits winning, as opencode's do. */
export class Switches {
  only: Set<string> | undefined;
  readonly off: Set<string> = new Set();

  setAll(isOn: boolean): void {
    this.only = isOn ? undefined : new Set();
    this.off.clear();
  }

  set(tool: string, isOn: boolean): void {
    for (const rules of [this.only, this.off])
      for (const rule of rules ?? []) if (rule === tool || rule.startsWith(`${tool}(`)) rules?.delete(rule);
    if (!isOn) this.off.add(tool);
    else if (this.only || needsNaming(tool)) this.#list().add(tool);
  }

  /** A pattern that was switched off stays so, since errand's deny always wins. */
  allowPattern(rule: string): void {
    const tool = parseRule(rule)?.tool ?? '';
    if (this.off.delete(tool)) this.#list().delete(tool);
    if (this.only ? !this.only.has(tool) : needsNaming(tool)) this.#list().add(rule);
  }

  #list(): Set<string> {
    this.only ??= new Set(BASIC_TOOLS.filter((tool) => !this.off.has(tool)));
    return this.only;
  }
}
