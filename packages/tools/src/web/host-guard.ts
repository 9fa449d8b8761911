import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import type { LookupFunction } from 'node:net';
import { remembered } from '@errand/core';
import type { HostAction } from '../policy/action.ts';
import { decide } from '../policy/decide.ts';
import type { Policy } from '../policy/policy.ts';
import type { ToolContext } from '../tool.ts';
import { isPublicAddress, literalAddress } from './address.ts';
import type { WebRequest } from './request.ts';

type Resolver = (name: string) => Promise<LookupAddress[]>;

const systemResolver: Resolver = (name) => lookup(name, { all: true });

/** Decides which hosts one step may connect to. */
export class HostGuard {
  readonly #policy: Policy;
  readonly #resolve: Resolver;
  /** The user's answer for each host that they were asked about. */
  readonly #answers = new Map<string, Promise<void>>();

  constructor(policy: Policy, resolve: Resolver = systemResolver) {
    this.#policy = policy;
    this.#resolve = resolve;
  }

  /** Judges the name first, since even a lookup carries data out. Resolves to the check of the name's addresses. */
  async admit(url: URL, permit: ToolContext['permit']): Promise<WebRequest['vet']> {
    const host = url.hostname;
    const port = Number(url.port || (url.protocol === 'https:' ? 443 : 80));
    const judge = (isPrivate: boolean, remark = ''): Promise<void> => {
      const action: HostAction = { kind: 'host', tool: 'fetch_url', host, port, isPrivate };
      const description = `fetch from ${url.host}${remark}`;
      if (decide(this.#policy, action).decision !== 'ask') return permit(action, description);
      return remembered(this.#answers, host, () => permit(action, description));
    };

    const literal = literalAddress(url);
    await judge(literal !== undefined && !isPublicAddress(literal));
    if (literal !== undefined) return undefined;

    return async (isProxied, signal) => {
      signal.throwIfAborted();
      const stopped = once(signal, 'abort').then(() => Promise.reject(signal.reason));
      const addresses = await Promise.race([this.#resolve(host), stopped]).catch((error: unknown) => {
        if (isProxied && !signal.aborted) return [];
        throw error;
      });
      if (addresses.length === 0) await judge(true, ', which only the proxy can look up and so counts as private');
      else if (!addresses.every(({ address }) => isPublicAddress(address))) await judge(true);
      return isProxied ? undefined : only(addresses);
    };
  }
}

/** The connection goes to the addresses that were judged, since a second lookup could give others. */
function only(addresses: LookupAddress[]): LookupFunction {
  const [first] = addresses;
  return (_name, { all }, done) =>
    void setImmediate(() => (all || !first ? done(null, addresses) : done(null, first.address, first.family)));
}
