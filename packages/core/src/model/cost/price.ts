import type { ResolvedProfile } from '../../profiles/resolved.ts';
import type { ProfileSettings } from '../../profiles/schemas.ts';
import { PRICE_KEYS } from '../../profiles/setting-keys.ts';
import { remembered } from '../../remembered.ts';
import { UsageError } from '../../usage-error.ts';
import type { Usage } from '../model.ts';
import { requireProvider } from '../providers.ts';
import type { Listing } from './listed.ts';
import { vendorOf } from './vendors.ts';

export type Tokens = Omit<Usage, 'costUsd' | 'estimated'>;

/** Dollars for one request. */
export type Price = (tokens: Tokens) => number;

const MILLION = 1e6;

const listings = new Map<string, Promise<Listing | undefined>>();

/** The table is loaded only for a vendor that is in it. */
async function lookUp(provider: string, model: string, baseUrl: string | undefined): Promise<Listing | undefined> {
  const vendor = vendorOf(provider, baseUrl);
  if (vendor === undefined) return undefined;
  const key = `${vendor} ${model}`;
  return remembered(listings, key, () => import('./listed.ts').then(({ listingOf }) => listingOf(vendor, model)));
}

export async function contextWindowOf(provider: string, model: string, baseUrl?: string): Promise<number | undefined> {
  return (await lookUp(provider, model, baseUrl))?.window;
}

/** A profile that gives any rate is priced by its own rates alone. */
export async function priceOf(provider: string, model: string, settings: ProfileSettings): Promise<Price | undefined> {
  if (!PRICE_KEYS.some((key) => key in settings)) return (await lookUp(provider, model, settings['base-url']))?.price;
  const { 'price.input': input, 'price.output': output } = settings;
  if (input === undefined || output === undefined) return undefined;
  const { 'price.cacheRead': read = input, 'price.cacheWrite': write = input } = settings;
  return ({ inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens }) => {
    const uncached = Math.max(0, inputTokens - cacheReadTokens - cacheWriteTokens);
    return (uncached * input + cacheReadTokens * read + cacheWriteTokens * write + outputTokens * output) / MILLION;
  };
}

/** Any member may come to serve a run, so a cost limit needs the price of each. */
export async function requirePrices({ members }: ResolvedProfile, limit: string, otherwise: string): Promise<void> {
  for (const { name, provider, model, settings } of members) {
    if (await priceOf(await requireProvider(provider), model, settings)) continue;
    throw new UsageError(
      `${limit} can't be kept, because the price of ${model} (profile "${name}") is unknown. Give the profile both price.input and price.output, in dollars per million tokens, or ${otherwise}.`,
    );
  }
}
