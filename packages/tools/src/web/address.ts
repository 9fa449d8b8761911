import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';

const GLOBAL_UNICAST = ipaddr.parseCIDR('2000::/3');
/** The prefixes that carry an IPv4 address, and the byte at which it starts: mapped, NAT64 and 6to4. */
const CARRIERS = [
  { prefix: ipaddr.parseCIDR('::ffff:0:0/96'), at: 12 },
  { prefix: ipaddr.parseCIDR('64:ff9b::/96'), at: 12 },
  { prefix: ipaddr.parseCIDR('2002::/16'), at: 2 },
];

/** Whether an IP address is on the public internet. Text that is no address is not. */
export function isPublicAddress(text: string): boolean {
  if (!isIP(text) || !ipaddr.isValid(text)) return false;
  const address = ipaddr.parse(text);
  if (address.kind() === 'ipv4') return address.range() === 'unicast';
  const carrier = CARRIERS.find(({ prefix }) => address.match(prefix));
  if (carrier)
    return isPublicAddress(
      address
        .toByteArray()
        .slice(carrier.at, carrier.at + 4)
        .join('.'),
    );
  return address.match(GLOBAL_UNICAST) && address.range() === 'unicast';
}

/** The address that stands in a URL in place of a name. URL has already turned each spelling into the usual one. */
export function literalAddress({ hostname }: URL): string | undefined {
  const bare = hostname.replace(/^\[|\]$/g, '');
  return isIP(bare) ? bare : undefined;
}
