import type { Environment } from '../../folders.ts';
import { type Carrier, newCarrier } from './carrier.ts';

export interface SingleUseCarrier extends Carrier {
  /** For a message: " through the proxy HOST", or nothing. */
  route: string;
  close(): void;
}

/** For one request, on a connection of its own. `secret` keeps plain http from a proxy, which would read it. */
export async function singleUseCarrier(
  url: URL,
  env: Environment,
  content: 'secret' | 'open',
): Promise<SingleUseCarrier> {
  const carrier = await newCarrier({
    root: url.href,
    env: content === 'secret' && url.protocol === 'http:' ? {} : env,
  });
  return {
    ...carrier,
    route: carrier.proxy ? ` through the proxy ${carrier.proxy}` : '',
    close(): void {
      carrier.close?.();
      carrier.agent.destroy();
    },
  };
}
