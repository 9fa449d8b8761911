import { table, whole } from './table.ts';

/** Figures by row and column, printed as Markdown tables of their medians. Less is better in every column. */
export class Results {
  readonly #samples = new Map<string, number[]>();
  readonly #rows = new Set<string>();
  readonly #columns = new Set<string>();

  add(row: string, column: string, value: number): void {
    this.#rows.add(row);
    this.#columns.add(column);
    const key = `${row}\0${column}`;
    this.#samples.set(key, [...(this.#samples.get(key) ?? []), value]);
  }

  medians(): string {
    return this.#table('Median', [...this.#rows], (row, column) => whole(this.#median(row, column)));
  }

  ratios(rows: string[], peers: string[]): string {
    const best = (column: string): number =>
      Math.min(...peers.map((peer) => this.#median(peer, column)).filter(Number.isFinite));
    return this.#table('Ratio to the best peer', rows, (row, column) =>
      (this.#median(row, column) / best(column)).toFixed(2),
    );
  }

  #median(row: string, column: string): number {
    const sorted = this.#samples.get(`${row}\0${column}`)?.toSorted((a, b) => a - b) ?? [];
    const middle = (sorted.length - 1) / 2;
    return ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2;
  }

  #table(title: string, rows: string[], cell: (row: string, column: string) => string): string {
    const columns = [...this.#columns];
    const figures = (row: string): string[] =>
      columns.map((column) => (this.#samples.has(`${row}\0${column}`) ? cell(row, column) : ''));
    return table(
      [title, ...columns],
      rows.map((row) => [row, ...figures(row)]),
    );
  }
}
