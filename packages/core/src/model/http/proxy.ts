import type { Url } from 'node:url';
import { HttpProxyAgent } from 'http-proxy-agent';
import { HttpsProxyAgent } from 'https-proxy-agent';
import { getProxyForUrl } from 'proxy-from-env';
import { Fault } from '../fault.ts';
import type { Carrier } from './carrier.ts';

/** The proxy that the environment gives for this URL, unless NO_PROXY exempts it. */
export function throughProxy(url: URL): Omit<Carrier, 'request'> | undefined {
  // Given text, the library calls url.parse, which newer Nodes warn about.
  const address = getProxyForUrl(url as unknown as Url);
  if (!address) return undefined;
  if (!/^https?:/i.test(address) || !URL.canParse(address)) {
    throw new Fault('network', "can't be reached, because the proxy variable is not an http:// or https:// URL", {
      advice: 'Correct HTTPS_PROXY, HTTP_PROXY or ALL_PROXY, or add the host to NO_PROXY.',
      isTransient: false,
    });
  }
  // Destroying a request doesn't close a tunnel that the proxy has yet to grant; this signal does.
  const closer = new AbortController();
  const options = { keepAlive: true, signal: closer.signal };
  const agent =
    url.protocol === 'https:' ? new HttpsProxyAgent(address, options) : new HttpProxyAgent(address, options);
  return { agent, proxy: new URL(address).host, close: () => closer.abort() };
}
