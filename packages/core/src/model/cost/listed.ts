import { calcPrice } from '@pydantic/genai-prices';
import type { Price } from './price.ts';
import { vendorTable } from './tables.ts';

export interface Listing {
  price: Price | undefined;
  window: number | undefined;
}

/** What the bundled table says of a vendor's model. */
export async function listingOf(vendor: string, model: string): Promise<Listing | undefined> {
  const table = await vendorTable(vendor);
  const found = table && calcPrice({ input_tokens: 1, output_tokens: 1 }, model, { provider: table });
  if (!found) return undefined;
  const provider = { ...table, models: [found.model] };
  const price: Price = ({ inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens }) => {
    const usage = {
      // The library throws if the parts exceed the whole, as they do where a gateway leaves the cache out of it.
      input_tokens: Math.max(inputTokens, cacheReadTokens + cacheWriteTokens),
      output_tokens: outputTokens,
      cache_read_tokens: cacheReadTokens,
      cache_write_tokens: cacheWriteTokens,
    };
    return calcPrice(usage, model, { provider })?.total_price ?? 0;
  };
  // The table also lists models without rates, which is not to say that they are free.
  const isPriced = found.total_price > 0 || model.endsWith(':free');
  return { price: isPriced ? price : undefined, window: found.model.context_window };
}
