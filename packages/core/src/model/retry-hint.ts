import type { IncomingHttpHeaders } from 'node:http';
import { asText, type Fields } from './json.ts';

const UNIT_MS: Readonly<Record<string, number>> = { ms: 1, mil: 1, s: 1000, m: 60_000, h: 3_600_000 };
const NUMBER = /^\d+(\.\d+)?$/;
const SPAN = /(\d{1,9}(?:\.\d{1,12})?) ?(ms|mil|s|m|h)/gi;
const IN_WORDS =
  /(?:try again|retry) (?:in|after) ((?:[\d.]{1,22} ?(?:ms|milliseconds?|s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:ours?)?)(?![a-z]) ?){1,3})/i;

/** The wait that a server asks for, in milliseconds: from its headers, Gemini's RetryInfo, or its message. */
export function retryHint(
  headers: IncomingHttpHeaders,
  details: readonly Fields[],
  message: string,
): number | undefined {
  const exact = asText(headers['retry-after-ms']);
  const after = asText(headers['retry-after']);
  const candidates = [
    NUMBER.test(exact) ? Number(exact) : Number.NaN,
    NUMBER.test(after) ? Number(after) * 1000 : Number.NaN,
    /[a-z]/i.test(after) ? Math.max(0, Date.parse(after) - Date.now()) : Number.NaN,
    ...details.map((detail) => duration(asText(detail.retryDelay))),
    duration(IN_WORDS.exec(message)?.[1] ?? ''),
  ];
  const hint = candidates.find(Number.isFinite);
  return hint === undefined ? undefined : Math.ceil(hint);
}

/** Reads "34.07s", "20 seconds" or "1m30s". */
function duration(text: string): number {
  const spans = [...text.matchAll(SPAN)].map(
    ([, count, unit = '']) => Number(count) * (UNIT_MS[unit.toLowerCase()] ?? 0),
  );
  return spans.length > 0 ? spans.reduce((sum, span) => sum + span) : Number.NaN;
}
