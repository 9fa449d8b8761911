import type { AgentRow } from '@errand/api';

/** Where an agent came from, and why it wouldn't run under its name. */
export function sourceOf({ source, path, shadowedBy, disabled }: AgentRow): string {
  const origin = source === 'errand' ? source : `${source} ${path}`;
  return `${origin}${disabled ? ' (disabled)' : ''}${shadowedBy ? ` (shadowed by ${shadowedBy})` : ''}`;
}
