import { findProvider, type Provider } from '@pydantic/genai-prices';

/** One vendor's part of the price table. The build replaces this module, to give each part a chunk of its own. */
export async function vendorTable(id: string): Promise<Provider | undefined> {
  const own = findProvider({ providerId: id });
  const resold = own?.fallback_model_providers?.flatMap((providerId) => findProvider({ providerId })?.models ?? []);
  return own && { ...own, models: [...own.models, ...(resold ?? [])], fallback_model_providers: [], extractors: [] };
}
