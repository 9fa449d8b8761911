import { appendFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ANSWER } from '../rig.ts';
import { writeFiles } from '../write-files.ts';
import { type Case, calling, type Suite, times } from './site.ts';

const tool = (name: string, args: object, gives: Case['gives'], label = name): Case =>
  calling(label, { name, args }, gives);

/** Half of the files lie in one folder, and the rest in folders of 50. */
export const repository: Suite = {
  name: 'repository',
  unit: 'files',
  sizes: [100, 10_000, 100_000],
  cases(site, size) {
    const pathOf = (at: number): string => (at % 2 ? `src/${Math.floor(at / 100)}/${at}.ts` : `flat/${at}.ts`);
    const last = pathOf(size - 1);
    const source = (at: number): string => (at === size - 1 ? 'const needle = 1;\n' : 'const straw = 1;\n');
    writeFiles(site.project, Object.fromEntries(times(size, (at) => [pathOf(at), source(at)])));
    for (const words of ['init -q', 'add .', 'commit -qm Start']) site.git(words);
    const holds = (text: string) => (): boolean => readFileSync(join(site.project, last), 'utf8').includes(text);
    return [
      { words: 'task agent Go.', gives: ANSWER },
      tool('ls', { path: 'flat' }, /^0\.ts\n10\.ts\n/, 'ls of half the files'),
      tool('glob', { pattern: '**/*.ts' }, /^flat\/0\.ts\n/, 'glob for all'),
      tool('glob', { pattern: `**/${size - 1}.ts` }, (out) => out === `${last}\n`, 'glob for one'),
      tool('grep', { pattern: 'const' }, /^flat\/0\.ts:1:const/, 'grep for all'),
      tool('grep', { pattern: 'needle' }, (out) => out === `${last}:1:const needle = 1;\n`, 'grep for one'),
      tool('grep', { pattern: 'const', glob: `${size - 1}.ts` }, `${last}:1:`, 'grep in one, by glob'),
      tool('read', { path: last }, 'needle'),
      tool('bash', { command: `cat ${last}` }, 'needle'),
      tool('edit', { path: last, old_string: '1', new_string: '2' }, holds('= 2')),
      { words: 'run diff last', gives: '+const needle = 2;' },
      { words: 'run undo last --yes', gives: holds('= 1') },
      tool('move', { from: 'src/0', to: 'src/first' }, 'Moved', 'move of 50 files'),
    ];
  },
};

const LINE = `${'A line of a very long log.'.padEnd(99, '.')}\n`;
const LINES_A_MB = 1e6 / LINE.length;

export const file: Suite = {
  name: 'file',
  unit: 'MB',
  sizes: [1, 100, 1000],
  cases(site, mB) {
    const path = 'big.log';
    /** Replaces the one large file, so that the disk never holds two. */
    const filled = (unit: string) => (): void => {
      const [target, block] = [join(site.project, path), Buffer.alloc(1e6, unit)];
      rmSync(target, { force: true });
      for (let at = 0; at < mB; at++) writeFileSync(target, block, { flag: 'a' });
      appendFileSync(target, 'The needle.\n');
    };
    const isSmall = mB < 16;
    const isCut = (out: string): boolean => out.startsWith('xxxx') && out.length < 100_000;
    return [
      { ...tool('read', { path }, 'Read on with offset'), before: filled(LINE) },
      tool('read', { path, offset: mB * LINES_A_MB + 1 }, /^The needle/, 'read of the last line'),
      tool('grep', { pattern: 'needle', path }, `${path}:${mB * LINES_A_MB + 1}:The needle.`, 'grep for one'),
      tool('grep', { pattern: 'line', path }, 'Narrow the pattern', 'grep for all'),
      tool('edit', { path, old_string: 'needle', new_string: 'pin' }, isSmall ? 'Edited' : 'over the limit'),
      {
        words: `task agent Go. --input ${path}`,
        gives: isSmall ? ANSWER : 'than the limit',
        exitCode: isSmall ? 0 : 2,
      },
      { ...tool('read', { path }, isCut, 'read of one endless line'), before: filled('x') },
      tool('read', { path, offset: 2 }, 'ends at line 1', 'read past that line'),
      tool('grep', { pattern: 'needle', path }, 'xThe needle.', 'grep in that line'),
      { ...tool('read', { path }, 'is binary', 'read of a binary file'), before: filled('\0\x01') },
      tool('delete', { path }, 'Deleted'),
    ];
  },
};
