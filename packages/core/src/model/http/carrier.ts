import http, { type Agent } from 'node:http';
import type { Endpoint } from '../endpoint.ts';

/** How requests reach an endpoint. Idle sockets are kept for the next turn, and don't hold the process open. */
export interface Carrier {
  request: typeof http.request;
  agent: Agent;
  /** The proxy's host, if there is one. */
  proxy?: string;
  /** Closes the sockets that no request owns yet. */
  close?(): void;
}

const carriers = new WeakMap<Endpoint, Carrier>();

export async function carrierFor(endpoint: Endpoint): Promise<Carrier> {
  const carrier = carriers.get(endpoint) ?? (await newCarrier(endpoint));
  carriers.set(endpoint, carrier);
  return carrier;
}

export function discardCarrier(endpoint: Endpoint): void {
  carriers.get(endpoint)?.close?.();
  carriers.delete(endpoint);
}

export async function newCarrier({ root, env }: Pick<Endpoint, 'root' | 'env'>): Promise<Carrier> {
  const { request, Agent } = root.startsWith('https:') ? await import('node:https') : http;
  const mayUseProxy = ['https_proxy', 'http_proxy', 'all_proxy'].some((name) => env[name] || env[name.toUpperCase()]);
  const proxied = mayUseProxy ? (await import('./proxy.ts')).throughProxy(new URL(root)) : undefined;
  return { request, ...(proxied ?? { agent: new Agent({ keepAlive: true }) }) };
}
