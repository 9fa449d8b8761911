import { asFields, asList, asText, type Fields, type SearchBackend } from '@errand/core';
import { decodeHTML } from 'entities/decode';

export const MOST_RESULTS = 10;

export interface Hit {
  title: string;
  url: string;
  snippet: string;
}

/** How one search API is asked, and how its answer is read. */
export interface Backend {
  /** The hosted service, and the variable whose key goes there alone. */
  usual?: { url: string; keyVariable: string };
  /** Query parameters that come from variables, by the parameter's name. */
  variables?: Record<string, string>;
  keyHeader(key: string): Record<string, string>;
  /** With `json` the request is a POST. */
  ask(query: string): { parameters?: Record<string, string>; json?: Fields };
  /** undefined when the document is not this API's. */
  hits(document: Fields): Hit[] | undefined;
}

const bearer = (key: string): Record<string, string> => ({ authorization: `Bearer ${key}` });
const fromHtml = (value: unknown): string => decodeHTML(asText(value).replace(/<\/?(b|strong)>/g, ''));

function hitsIn(list: unknown, url: string, snippet: string, read: (value: unknown) => string = asText): Hit[] {
  return asList(list)
    .map(asFields)
    .map((item) => ({ title: read(item.title), url: asText(item[url]), snippet: read(item[snippet]) }));
}

// Brave and Google leave the list out when nothing was found.
export const BACKENDS: Record<SearchBackend['backend'], Backend> = {
  searxng: {
    keyHeader: bearer,
    ask: (q) => ({ parameters: { q, format: 'json' } }),
    hits: ({ results }) => (Array.isArray(results) ? hitsIn(results, 'url', 'content') : undefined),
  },
  brave: {
    usual: { url: 'https://api.search.brave.com/res/v1/web/search', keyVariable: 'BRAVE_API_KEY' },
    keyHeader: (key) => ({ 'x-subscription-token': key }),
    ask: (q) => ({ parameters: { q, count: `${MOST_RESULTS}`, text_decorations: 'false' } }),
    hits: ({ type, web }) =>
      web || type === 'search' ? hitsIn(asFields(web).results, 'url', 'description', fromHtml) : undefined,
  },
  kagi: {
    usual: { url: 'https://kagi.com/api/v1/search', keyVariable: 'KAGI_API_KEY' },
    keyHeader: bearer,
    ask: (query) => ({ json: { query, limit: MOST_RESULTS } }),
    hits: ({ data }) =>
      data && !Array.isArray(data) ? hitsIn(asFields(data).search, 'url', 'snippet', fromHtml) : undefined,
  },
  google: {
    usual: { url: 'https://www.googleapis.com/customsearch/v1', keyVariable: 'GOOGLE_SEARCH_API_KEY' },
    variables: { cx: 'GOOGLE_SEARCH_CX' },
    // Google takes the key here as well as in the URL, where a proxy would log it.
    keyHeader: (key) => ({ 'x-goog-api-key': key }),
    ask: (q) => ({ parameters: { q, num: `${MOST_RESULTS}` } }),
    hits: ({ kind, items }) => (items || kind === 'customsearch#search' ? hitsIn(items, 'link', 'snippet') : undefined),
  },
};
