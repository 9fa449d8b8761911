import type { Plugin } from 'rolldown';
import { vendorTable } from '../../packages/core/src/model/cost/tables.ts';
import { VENDORS } from '../../packages/core/src/model/cost/vendors.ts';

const PART = '\0prices-';
const PROSE: readonly string[] = ['description', 'price_comments', 'pricing_urls'];
/** In the library's bundle, the array of every provider. */
const WHOLE_TABLE = /(?<== )\[\n {2}\{\n {4}id: "[^"]+",\n {4}name: .*?\n\]/s;
/** The library only needs some fixed order for its keys, and this call would load ICU's collator. */
const COLLATION = /([\w.]+)\.localeCompare\(([\w.]+)\)/g;

/** Takes the price table out of its library, and gives each vendor a chunk, so that a run loads only its own. */
export function splitPrices(): Plugin {
  return {
    name: 'split-prices',
    resolveId: (id) => (id.startsWith(PART) ? id : null),
    async load(id) {
      if (id.endsWith('/model/cost/tables.ts')) {
        const loaders = [...new Set(Object.values(VENDORS))].map(
          (vendor) => `${JSON.stringify(vendor)}: () => import(${JSON.stringify(PART + vendor)})`,
        );
        return `const parts = {${loaders}}; export const vendorTable = async (id) => (await parts[id]()).table;`;
      }
      if (!id.startsWith(PART)) return null;
      const table = await vendorTable(id.slice(PART.length));
      if (!table) this.error(`The price table has no vendor ${id.slice(PART.length)}.`);
      const json = JSON.stringify(table, (key, value) => (PROSE.includes(key) ? undefined : value));
      return `export const table = JSON.parse(${JSON.stringify(json)});`;
    },
    transform(code, id) {
      if (!id.endsWith('/genai-prices/dist/index.js')) return null;
      if (!WHOLE_TABLE.test(code)) this.error("The price library's table has moved. Update WHOLE_TABLE.");
      return code.replace(WHOLE_TABLE, '[]').replace(COLLATION, '(($1 > $2) - ($1 < $2))');
    },
  };
}
