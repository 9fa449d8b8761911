import { MIB } from '@errand/api';
import { statusText } from '../record.ts';
import * as content from './content.ts';
import type { Report, Room, ShownStep } from './gather.ts';

/** All but the transcripts fits the limit by these alone, at three bytes a character. */
export const MARKDOWN_ROOM: Room = { steps: 50, result: 20_000, transcripts: 400_000, diff: 100_000 };
/** GitHub refuses a job summary over 1 MiB. */
const MOST_BYTES = MIB - 16_384;
const BAR_WIDTH = 24;

function ticksAround(text: string, least: number): string {
  return '`'.repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));
}

/** Code is the only place where GitHub makes no link, mention or emoji of a text, so anyone's text goes in it. */
function code(line: string): string {
  const ticks = ticksAround(line, 1);
  const pad = line.includes('`') || line === '' ? ' ' : '';
  return ticks + pad + line + pad + ticks;
}

function fenced(text: string, language = 'text'): string {
  const ticks = ticksAround(text, 3);
  return `${ticks}${language}\n${text.trimEnd()}\n${ticks}`;
}

/** Parsers disagree on a backslash before an escaped bar, so a space parts them. */
const textCell = (line: string): string => code(line.replaceAll('\\|', '\\ |').replaceAll('|', '\\|'));

function grid(header: readonly string[], texts: number, rows: readonly string[][]): string {
  const rule = header.map((_, at) => (at < texts ? '---' : '--:'));
  const body = rows.map((row) => row.map((cell, at) => (at < texts ? textCell(cell) : cell)));
  return [header, rule, ...body].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

function bar({ spans, incidents }: ShownStep, length: number): string {
  const place = (time: number): number =>
    Math.max(0, Math.min(BAR_WIDTH - 1, Math.floor((BAR_WIDTH * time) / (length || 1))));
  const cells = Array<string>(BAR_WIDTH).fill('░');
  for (const { from, to } of spans) cells.fill('█', place(from), place(to) + 1);
  for (const { type, at } of incidents) cells[place(at)] = type === 'retry' ? 'r' : 'f';
  return cells.join('');
}

const folded = (summary: string, body: string): string =>
  `<details><summary>${summary}</summary>\n\n${body}\n\n</details>`;

function transcript(shown: ShownStep): string {
  const facts = content.stepFacts(shown).map(([name, value]) => `- ${name}: ${code(value)}`);
  const passages = shown.passages.map(({ head, body }) => (body ? `${head}\n${body.replace(/^/gm, '  ')}` : head));
  const body = `${facts.join('\n')}\n\n${fenced(passages.join('\n'))}`;
  return `#### ${code(content.stepLabel(shown))}\n\n${folded(statusText(shown.step), body)}`;
}

export function markdown(report: Report): string {
  const { record, steps, length, changes } = report;
  const [failures, result] = [content.failures(report), content.result(report, MARKDOWN_ROOM.result)];
  const headline = content.headline(report);
  const lanes = steps.map((shown) => [
    '└ '.repeat(shown.depth) + content.stepLabel(shown),
    bar(shown, length),
    content.stepTime(shown),
  ]);
  const blocks = [
    `## Run ${code(record.runId)}: ${statusText(record)}`,
    content.subtitle(report),
    grid(
      headline.map(([name]) => name),
      0,
      [headline.map(([, value]) => value)],
    ),
    failures && `### Failures\n\n${fenced(failures)}`,
    result && `### Result\n\n${fenced(result)}`,
    '### Timeline',
    content.cutNote(report),
    grid(['Step', 'When (r: retry, f: failover)', 'Time'], 2, lanes),
    ...content
      .tables(report)
      .flatMap(({ title, header, texts, rows, cut }) => [
        `### ${title}`,
        grid(header, texts, rows),
        cut > 0 ? `${cut} more are not shown.` : '',
      ]),
    changes.diffs.length + changes.notes.length > 0 ? '### Changes' : '',
    changes.notes.length > 0 ? fenced(changes.notes.join('\n')) : '',
    ...changes.diffs.map(({ title, patch }) => `#### ${code(title)}\n\n${folded('Diff', fenced(patch, 'diff'))}`),
    '### Transcripts',
  ].filter(Boolean);

  let bytes = Buffer.byteLength(blocks.join('\n\n'));
  const fitting = steps.map(transcript).filter((block) => {
    bytes += Buffer.byteLength(block) + 2;
    return bytes <= MOST_BYTES;
  });
  const left = steps.length - fitting.length;
  const last = left > 0 ? [`${left} more transcripts did not fit. The HTML report has them.`] : [];
  return `${[...blocks, ...fitting, ...last].join('\n\n')}\n`;
}
