import { withinBytes } from '../cap.ts';
import type { ToolGroup, ToolSetup } from '../setup.ts';
import { defineTool, type ToolContext, ToolError, type ToolResult } from '../tool.ts';
import { HostGuard } from './host-guard.ts';
import { type Page, pageOf } from './page.ts';
import { refuseKeys } from './refuse-keys.ts';
import { request } from './request.ts';
import { schemas } from './schemas.ts';
import { validators } from './validators.ts';

const MOST_REDIRECTS = 5;
const LONGEST_URL = 8192;
const LONGEST_ERROR_PAGE = 1000;
const HEADERS = { accept: 'text/markdown, text/html;q=0.9, */*;q=0.8' };

type Fetched = Page & Pick<ToolResult, 'note'>;

export function openFetchUrl({ policy, env, redactor }: ToolSetup): ToolGroup {
  const guard = new HostGuard(policy);
  /** Kept so that reading on needs no new request, and gets the rest of the same text. */
  let last: { address: string; page: Fetched } | undefined;

  function checked(address: string, from?: URL): URL {
    const what = from ? `the URL that ${from.host} redirects to` : 'this URL';
    const url = URL.parse(address, from?.href);
    for (const form of [address, url?.href ?? '']) refuseKeys(form, redactor, `fetch ${what}`);
    if (!url || !/^https?:$/.test(url.protocol))
      throw new ToolError(`Can't fetch ${what}: it must be a whole http:// or https:// URL.`);
    if (url.username || url.password) throw new ToolError(`Can't fetch ${what}: it holds a user name or password.`);
    if (url.href.length > LONGEST_URL)
      throw new ToolError(`Can't fetch ${what}: it is over ${LONGEST_URL} characters.`);
    return url;
  }

  async function follow(address: string, { permit, signal }: ToolContext): Promise<Fetched> {
    let url = checked(address);
    for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      const response = await request({ url, headers: HEADERS, signal, vet: await guard.admit(url, permit) }, env);
      if (response.location) {
        url = checked(response.location, url);
        continue;
      }
      if (response.status >= 300) {
        const { text } = await pageOf(response, url).catch(() => ({ text: '' }));
        const said = redactor.text(text).slice(0, LONGEST_ERROR_PAGE);
        throw new ToolError(`${url.href} answered ${response.status}.\n${said}`.trim());
      }
      const page = await pageOf(response, url);
      // Before the text is split at an offset, which could fall inside a key.
      return { ...page, text: redactor.text(page.text), note: redirects > 0 ? `Redirected to ${url.href}` : undefined };
    }
    throw new ToolError(`The URL redirects more than ${MOST_REDIRECTS} times. Try another.`);
  }

  const fetchUrl = defineTool({
    description: 'GET an http(s) URL. HTML comes as Markdown. offset: characters to skip, to read on in a long page.',
    parameters: schemas.fetchUrlArgs,
    validate: validators.fetchUrlArgs,
    readOnly: true,
    async run({ url: address, offset = 0 }, context) {
      if (offset < 0) throw new ToolError('offset must be 0 or more. Call again.');
      const page = offset > 0 && last?.address === address ? last.page : await follow(address, context);
      last = { address, page };
      return partOf(page, offset);
    },
  });
  return { tools: { fetch_url: fetchUrl } };
}

/** The offset counts characters, since JSON often comes as one long line. */
function partOf(page: Fetched, offset: number): ToolResult {
  const { length } = page.text;
  if (length === 0) return { ...page, text: '[The page has no text.]' };
  if (offset >= length) throw new ToolError(`The page has ${length} characters. Use a smaller offset.`);
  const text = page.text.slice(offset);
  const rest = (lines: number): string => {
    const shown = withinBytes(text)
      .split(/(?<=\n)/, lines)
      .join('');
    return `Read on with offset ${offset + shown.length}; the page has ${length} characters.`;
  };
  return { ...page, text, rest };
}
