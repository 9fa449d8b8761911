import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { isPublicAddress, literalAddress } from '../../src/web/address.ts';

const SEEDED = { seed: 1, numRuns: 500 };
const CLOSED_BLOCKS = `0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24
  192.0.2.0/24 192.168.0.0/16 198.18.0.0/15 198.51.100.0/24 203.0.113.0/24 224.0.0.0/4 240.0.0.0/4`.split(/\s+/);

const dotted = (number) => [24, 16, 8, 0].map((shift) => (number >>> shift) & 255).join('.');
const groups = (number) => `${(number >>> 16).toString(16)}:${(number & 0xffff).toString(16)}`;
const anyNumber = fc.integer({ min: 0, max: 2 ** 32 - 1 });
const closedNumber = fc.tuple(fc.constantFrom(...CLOSED_BLOCKS), anyNumber).map(([block, number]) => {
  const [start, bits] = block.split('/');
  return start.split('.').reduce((sum, part) => sum * 256 + Number(part), 0) + (number % 2 ** (32 - bits));
});

describe('the address guard', () => {
  it.each(['8.8.8.8', '100.128.0.0', '172.32.0.0', '223.255.255.255', '2606:4700::1111', '64:ff9b::808:808'])(
    'takes %s for public',
    (address) => expect(isPublicAddress(address)).toBe(true),
  );

  it.each([
    ...['::', '::1', '::7f00:1', '::127.0.0.1', 'fe80::1', 'fe80::1%eth0', 'fc00::1', 'fd12::1', 'fec0::1', 'ff02::1'],
    ...['2001::1', '2001:db8::1', '64:ff9b:1::808:808', '::ffff:0:808:808', '4000::1', '', 'example.com', '8.8.8'],
  ])('does not take "%s" for public', (address) => expect(isPublicAddress(address)).toBe(false));

  it('refuses all of each block that is not public', () => {
    fc.assert(
      fc.property(closedNumber, (number) => !isPublicAddress(dotted(number))),
      SEEDED,
    );
  });

  it('judges an IPv4 address alike in each IPv6 form that carries it', () => {
    const property = fc.property(fc.oneof(anyNumber, closedNumber), (n) => {
      for (const form of [
        `::ffff:${dotted(n)}`,
        `::ffff:${groups(n)}`,
        `64:ff9b::${groups(n)}`,
        `2002:${groups(n)}::1`,
      ])
        expect(isPublicAddress(form), form).toBe(isPublicAddress(dotted(n)));
    });
    fc.assert(property, SEEDED);
  });

  it('finds the address in a URL however it is spelt', () => {
    const property = fc.property(anyNumber, (n) => {
      for (const host of [
        `${n}`,
        `0x${n.toString(16)}`,
        `0${n.toString(8)}`,
        `${n >>> 24}.${n & 0xffffff}`,
        `${dotted(n)}.`,
      ])
        expect(literalAddress(new URL(`http://${host}/`)), host).toBe(dotted(n));
    });
    fc.assert(property, SEEDED);
  });
});
