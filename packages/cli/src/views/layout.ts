import { textOrJson } from '@errand/api';
import { oneLine } from '../terminal/inert.ts';

type Cell = string | number | null | undefined;

export function columns(rows: readonly (readonly Cell[])[]): string {
  const cells = rows.map((row) => row.map((cell) => oneLine(String(cell ?? ''), 200)));
  const widths: number[] = [];
  for (const row of cells)
    for (let at = 0; at < row.length; at++) widths[at] = Math.max(widths[at] ?? 0, row[at]?.length ?? 0);
  return cells
    .map((row) =>
      row
        .map((cell, at) => cell.padEnd(widths[at] ?? 0))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}

/** One `name  value` line for each field that has a value. */
export function fields(values: Readonly<Record<string, unknown>> | [string, unknown][]): string {
  const present = (Array.isArray(values) ? values : Object.entries(values)).filter(
    ([, value]) => value !== undefined && value !== null && value !== '',
  );
  const width = Math.max(0, ...present.map(([name]) => name.length));
  return present.map(([name, value]) => `${name.padEnd(width)}  ${textOrJson(value)}`).join('\n');
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

export function seconds(milliseconds: number): string {
  return `${(milliseconds / 1000).toFixed(1)} s`;
}

export function someOf(names: readonly string[], most: number): string {
  return names.slice(0, most).join(', ') + (names.length > most ? ' and more' : '');
}

export function withBucket({ profile, bucket }: { profile: string; bucket?: string | undefined }): string {
  return bucket ? `${profile} (${bucket})` : profile;
}
