import type { Redactor } from './secrets/redactor.ts';
import type { ToolResult } from './tool.ts';

export const MAX_LINES = 2000;
export const MAX_BYTES = 50_000;
/** As base64 this is 5 MB, which is the most that Anthropic takes. */
export const MAX_IMAGE_BYTES = 3_750_000;

/** The longest start of `text` that is within the cap on bytes and splits no character. */
export function withinBytes(text: string): string {
  if (Buffer.byteLength(text) <= MAX_BYTES) return text;
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(MAX_BYTES)).read);
}

/** Cuts text to the cap, at the end of a line unless the first is too long, and says how to get the rest. */
export function capped({ text: given, maxLines = MAX_LINES, rest }: ToolResult, redactor?: Redactor): string {
  // A tool stops once it has passed the cap, so its text is unfinished even if redacting brings it back under.
  const isFinished = Buffer.byteLength(given) <= MAX_BYTES;
  // Before the cut, which could halve a key.
  const text = (isFinished ? redactor?.text(given) : redactor?.piece(given)) ?? given;
  const head = withinBytes(text);
  const isWhole = isFinished && head.length === text.length;
  let lines = 0;
  let end = 0;
  for (; lines < Math.min(maxLines, MAX_LINES); lines++) {
    const next = head.indexOf('\n', end) + 1;
    if (next === 0 && isWhole) return text;
    if (next === 0) break;
    end = next;
  }
  if (end === text.length && isWhole) return text;
  const [shown, cut] =
    lines > 0 ? [head.slice(0, end), 'More follows.'] : [`${head}\n`, `This line is cut at ${MAX_BYTES} bytes.`];
  return `${shown}[${rest ? `${cut} ${rest(Math.max(lines, 1))}` : cut}]`;
}

/** Joins lines, and stops asking for them once they pass the cap. */
export async function gather(source: AsyncIterable<string> | Iterable<string>): Promise<string> {
  const lines: string[] = [];
  let bytes = -1;
  for await (const line of source) {
    bytes += Buffer.byteLength(line) + 1;
    if (lines.push(line) > MAX_LINES || bytes > MAX_BYTES) break;
  }
  return lines.join('\n');
}
