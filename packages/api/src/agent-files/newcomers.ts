import { isDeepStrictEqual } from 'node:util';
import {
  grantsOf,
  type Kind,
  listedOnce,
  needsNaming,
  newSlot,
  readEntry,
  type Slot,
  type Store,
  slotsIn,
  UsageError,
  without,
  writeEntry,
} from '@errand/core';
import { delegatesOf, type Subagent, subagentToolLimit } from '@errand/subagents';
import type { Session } from '../session.ts';

/** What became of one thing that was to be imported. */
export interface Imported {
  kind: string;
  from: string;
  name?: string;
  status: 'imported' | 'unchanged' | 'skipped' | 'failed';
  reason?: string;
}

export function failure(kind: string, from: string, error: unknown): Imported {
  if (!(error instanceof UsageError)) throw error;
  return {
    kind,
    from,
    status: 'failed',
    reason: error.message.includes(from) ? error.message : `${from}: ${error.message}`,
  };
}

const BOOKKEEPING: readonly string[] = ['name', 'createdAt', 'updatedAt'];

const inAnyOrder = (key: string, value: unknown): unknown =>
  (key === 'tools' || key === 'deny') && Array.isArray(value) ? value.toSorted() : value;

/**
 * Returns a function that stores a value as the user's own, under the first of NAME, NAME-2... that is free, unless
 * one of those already holds it. Use it under the store's lock.
 */
export async function admitter<T extends object>(
  store: Store,
  kind: Kind<T>,
): Promise<(from: string, wanted: string, valueAs: (name: string) => T) => Promise<Imported & { name: string }>> {
  const layer = listedOnce(store).own[kind.home];
  const admitted = new Map<string, Slot>();
  const essence = (value: T): unknown => JSON.parse(JSON.stringify(without(value, BOOKKEEPING), inAnyOrder));
  return async (from, wanted, valueAs) => {
    for (let count = 1; ; count++) {
      const name = count === 1 ? wanted : `${wanted}-${count}`;
      const [key, value] = [name.toLowerCase(), valueAs(name)];
      const holder = admitted.get(key) ?? (await slotsIn(layer, kind, name))[0];
      if (holder) {
        const held = await readEntry(kind, holder).catch(() => undefined);
        if (!held || !isDeepStrictEqual(essence(held.value), essence(value))) continue;
        return { kind: kind.noun, from, name, status: 'unchanged' };
      }
      const slot = newSlot(layer, kind, name);
      await writeEntry(store, kind, slot, value);
      admitted.set(key, slot);
      return { kind: kind.noun, from, name, status: 'imported' };
    }
  };
}

/** The user's own subagent is trusted, so what it can reach beyond the workspace is shown and agreed to first. */
export async function confirmGrants(
  session: Session,
  newcomers: readonly { path: string; value: Subagent }[],
): Promise<void> {
  let count = 0;
  for (const { path, value } of newcomers) {
    const { allowed } = subagentToolLimit('', { ...value, tools: value.tools ?? [] });
    const delegates = delegatesOf(value);
    const grants = [
      ...grantsOf(allowed).flatMap(({ tool, text }) => (needsNaming(tool) || tool === 'web_search' ? text : [])),
      ...(delegates.length > 0
        ? [`delegation to ${delegates.includes('*') ? 'any subagent' : delegates.join(', ')}`]
        : []),
      ...(value.peers ? ['messages to other runs'] : []),
      ...(value.role ? [`the role ${value.role}`] : []),
    ];
    if (grants.length === 0) continue;
    session.warn(`${path} grants ${grants.join(', ')}.`);
    count++;
  }
  if (count > 0)
    await session.confirm(`Import ${count === 1 ? 'it' : `these ${count}`} as your own, with those grants?`);
}

export function stamped(name: string, value: Subagent): Subagent {
  const now = new Date().toISOString();
  return { mode: 'manual', createdAt: now, updatedAt: now, ...value, name };
}
