import type { Endpoint } from '../endpoint.ts';

export interface Caching {
  lifetime: '5m' | '1h' | '24h';
  /** Whether to send the top-level cache fields, which a server that imitates the protocol may refuse. */
  hasFields: boolean;
}

export function cachingOf({ member, isOfficial }: Endpoint): Caching | undefined {
  const chosen = member.settings['prompt-caching'];
  return chosen === 'off' ? undefined : { lifetime: chosen ?? '5m', hasFields: isOfficial || chosen !== undefined };
}
