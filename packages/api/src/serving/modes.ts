import type { Register } from './register.ts';

const WINDOW_MS = 30 * 60_000;
const OVERRIDES = 'overrides';
const ORCHESTRATION = 'orchestration';

export interface OverrideWindow {
  /** Null while it is closed. */
  openedAt: string | null;
  remainingMs: number;
  path: string;
}

/** The time in which a call may choose its own model. To open it while it is open doesn't prolong it. */
export function overrideWindow(register: Register, open?: boolean): OverrideWindow {
  const path = register.pathOf(OVERRIDES);
  if (open === false) register.remove(OVERRIDES);
  const openedAt = register.read(OVERRIDES)?.trim() ?? '';
  const remainingMs = Date.parse(openedAt) + WINDOW_MS - Date.now();
  if (remainingMs > 0 && remainingMs <= WINDOW_MS) return { openedAt, remainingMs, path };
  if (!open) return { openedAt: null, remainingMs: 0, path };
  const now = new Date().toISOString();
  register.write(OVERRIDES, now);
  return { openedAt: now, remainingMs: WINDOW_MS, path };
}

export function orchestration(register: Register, enabled?: boolean): { isOn: boolean; path: string } {
  if (enabled) register.write(ORCHESTRATION, '');
  if (enabled === false) register.remove(ORCHESTRATION);
  return { isOn: register.read(ORCHESTRATION) !== undefined, path: register.pathOf(ORCHESTRATION) };
}
