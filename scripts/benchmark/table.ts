type Cells = readonly (string | number)[];

/** A Markdown table, with every column but the first aligned as figures are. */
export function table(head: Cells, rows: readonly Cells[]): string {
  const rule = head.map((_, at) => (at === 0 ? '---' : '---:'));
  return [head, rule, ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

export const whole = (value: number): string => Math.round(value).toLocaleString('en-US');
