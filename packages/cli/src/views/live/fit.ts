import measure from 'fast-string-truncated-width';
import { inertInTerminal, oneLine } from '../../terminal/inert.ts';
import type { Piece } from '../../terminal/output.ts';

export const widthOf = (text: string): number => measure(text).width;

function cut(text: string, limit: number): string {
  const { index, ellipsed } = measure(text, { limit, ellipsis: '…' });
  return text.slice(0, index) + (ellipsed ? '…' : '');
}

/** Anyone's text as it will be shown, in at most this many columns. */
export function cell(text: string, columns: number): string {
  return cut(inertInTerminal(oneLine(text, 200)), columns);
}

export function fitLine(line: readonly Piece[], columns: number): Piece[] {
  let left = columns;
  return line.flatMap(({ text, tone }) => {
    if (left <= 0) return [];
    const shown = cut(text, left);
    left = shown === text ? left - widthOf(text) : 0;
    return [{ text: shown, tone }];
  });
}

/** Aligns rows in columns. Empty columns go, and then those in `spare`, in that order, until the rest fit in `room`. */
export function aligned(rows: readonly Piece[][], room: number, spare: readonly number[]): Piece[][] {
  const widths = (rows[0] ?? []).map((_, at) => Math.max(...rows.map((row) => widthOf(row[at]?.text ?? ''))));
  for (const at of spare) if (widths.reduce((sum, width) => sum + (width && width + 2), 0) > room) widths[at] = 0;
  return rows.map((row) =>
    row.flatMap(({ text, tone }, at) => {
      const width = widths[at] ?? 0;
      return width === 0 ? [] : [{ text: text + ' '.repeat(width - widthOf(text) + 2), tone }];
    }),
  );
}
