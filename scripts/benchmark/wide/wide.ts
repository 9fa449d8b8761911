import { rmSync } from 'node:fs';
import { loadavg } from 'node:os';
import { join } from 'node:path';
import { table, whole } from '../table.ts';
import { commands, worker } from './commands.ts';
import { file, repository } from './files.ts';
import { interfaces, script } from './interfaces.ts';
import { reply, transcript } from './model.ts';
import { type Case, Site, type Suite } from './site.ts';

const SUITES: readonly Suite[] = [commands, worker, script, interfaces, transcript, reply, repository, file];
const EMPTY_NODE: Case = { name: 'node -e 0', program: process.execPath, words: '-e 0', gives: '' };
const STORE_TARGET = 2.5;
const ROOM_FOR_NOISE = 1.2;

interface Row extends Case {
  /** The fastest time at each size. */
  ms: number[];
}

const judged = (ratio: number, target: number): string => `${ratio.toFixed(1)}${ratio > target ? ' (over)' : ''}`;

async function rowsOf(suite: Suite, runs: number, folder: string, faults: string[]): Promise<Map<string, Row>> {
  const rows = new Map<string, Row>();
  for (const [column, size] of suite.sizes.entries()) {
    console.error(`${suite.name}: ${whole(size)} ${suite.unit}`);
    const site = await Site.open(folder);
    try {
      const cases = [EMPTY_NODE, ...(await suite.cases(site, size))];
      for (let round = 0; round < (suite.repeats ? runs : 1); round++) {
        for (const one of cases) {
          const { name = one.words } = one;
          const ms = await site.time(one).catch(({ message }: Error) => {
            faults.push(`"${name}" failed at ${whole(size)} ${suite.unit}: ${message.slice(0, 600)}`);
            return Number.NaN;
          });
          const row = rows.get(name) ?? { ...one, ms: [] };
          row.ms[column] = Math.min(row.ms[column] ?? ms, ms);
          rows.set(name, row);
        }
      }
    } finally {
      for (const end of site.endings.reverse()) await end();
      rmSync(folder, { recursive: true, maxRetries: 5 });
    }
  }
  return rows;
}

function tableOf({ name, sizes, unit }: Suite, rows: Map<string, Row>): string {
  const empty = rows.get(EMPTY_NODE.name as string)?.ms ?? [];
  const head = [`${name}, ms`, ...sizes.map((size) => `${whole(size)} ${unit}`), 'Growth', 'Times Node'];
  const body = [...rows].map(([label, { ms, isStore, jobGrowth = 10 }]) => [
    `\`${label}\``,
    ...ms.map(whole),
    ms.length > 1 ? judged((ms.at(-1) as number) / (ms.at(-2) as number), jobGrowth * ROOM_FOR_NOISE) : '',
    isStore ? judged(Math.max(...ms.map((value, column) => value / (empty[column] as number))), STORE_TARGET) : '',
  ]);
  return table(head, body);
}

/** Prints a table for each suite, and resolves to whether every result was right. */
export async function wide(only: string | undefined, runs: number, scratch: string): Promise<boolean> {
  const suites = SUITES.filter(({ name }) => only === undefined || name === only);
  if (suites.length === 0) throw new Error(`--only takes ${SUITES.map(({ name }) => name).join(', ')}.`);
  const faults: string[] = [];
  for (const suite of suites)
    console.log(`${tableOf(suite, await rowsOf(suite, runs, join(scratch, suite.name), faults))}\n`);
  console.log(`Node ${process.versions.node}, load ${loadavg()[0]?.toFixed(1)}, runs: ${runs}`);
  for (const fault of new Set(faults)) console.error(fault);
  return faults.length === 0;
}
