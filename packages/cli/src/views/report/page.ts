import { createHash } from 'node:crypto';
import { duration } from '../figures.ts';
import { statusText } from '../record.ts';
import type { Changes } from './changes.ts';
import * as content from './content.ts';
import { brief } from './excerpt.ts';
import type { Report, Room, ShownStep } from './gather.ts';
import { html, type Markup } from './markup.ts';
import { STYLE } from './style.ts';

export const PAGE_ROOM: Room = { steps: 200, result: 100_000, transcripts: 4_000_000, diff: 1_000_000 };

const LINE_KINDS: Readonly<Record<string, string>> = { '+': 'added', '-': 'removed', '@': 'hunk' };

const badge = (status: string): Markup => html`<span class="badge ${status}">${status}</span>`;
const note = (text: string): Markup | false => text !== '' && html`<p>${text}</p>`;
const pairs = (list: [string, string][]): Markup[] =>
  list.map(([name, value]) => html`<dt>${name}</dt><dd>${value}</dd>`);
/** HTML drops a line break that comes straight after the tag, so one is given for it to drop. */
const pre = (kind: string, text: string | (Markup | string)[]): Markup => html`<pre class="${kind}">\n${text}</pre>`;

function lane(shown: ShownStep, index: number, { length, resumes }: Report): Markup {
  const share = (time: number, least = 0): string => `${Math.max(least, (100 * time) / (length || 1)).toFixed(2)}%`;
  const status = statusText(shown.step);
  const bars = shown.spans.map(({ from, to }, at) => {
    const kind = at === shown.spans.length - 1 ? status : 'earlier';
    return html`<rect class="${kind}" x="${share(from)}" width="${share(to - from, 0.4)}" y="2" height="14" rx="3"><title>${kind}</title></rect>`;
  });
  const marks = shown.incidents.map(
    ({ type, at, text }) =>
      html`<circle class="${type}" cx="${share(at)}" cy="9" r="4"><title>${brief(text, 300)}</title></circle>`,
  );
  const breaks = resumes.map((at) => html`<line x1="${share(at)}" x2="${share(at)}" y1="-3" y2="21"/>`);
  const branch = shown.depth > 0 && `${'   '.repeat(shown.depth - 1)}└ `;
  return html`<div class="lane"><a href="#step-${index}">${branch}${content.stepLabel(shown)}</a>
<svg role="img" aria-label="${status}"><rect class="track" width="100%" y="2" height="14" rx="3"/>${bars}${breaks}${marks}</svg>
<span class="time">${bars.length > 0 ? content.stepTime(shown) : status}</span></div>\n`;
}

function table({ title, header, texts, rows, cut }: content.Table): Markup {
  const kind = (at: number): string => (at < texts ? 'text' : 'figure');
  const cell = (text: string, at: number): Markup =>
    html`<td class="${kind(at)}">${header[at] === 'Status' ? badge(text) : text}</td>`;
  return html`<h2>${title}</h2><div class="card scroll"><table>
<tr>${header.map((name, at) => html`<th class="${kind(at)}">${name}</th>`)}</tr>
${rows.map((row) => html`<tr>${row.map(cell)}</tr>\n`)}</table></div>${cut > 0 && note(`${cut} more are not shown.`)}\n`;
}

function transcript(shown: ShownStep, index: number): Markup {
  const passages = shown.passages.map(
    ({ kind, head, body }) => html`<div class="passage ${kind}"><b>${head}</b>${body !== '' && pre('', body)}</div>\n`,
  );
  // A link to something inside a folded element opens it.
  return html`<details><summary>${content.stepLabel(shown)} ${badge(statusText(shown.step))}</summary>
<dl class="facts" id="step-${index}">${pairs(content.stepFacts(shown))}</dl>${passages}</details>\n`;
}

function changes({ diffs, notes }: Changes): Markup | false {
  const line = (text: string): Markup | string => {
    const kind = LINE_KINDS[text.charAt(0)];
    return kind ? html`<span class="${kind}">${text}</span>` : text;
  };
  const folds = diffs.map(
    ({ title, patch }) =>
      html`<details open><summary>${title}</summary>${pre('diff', patch.split(/(?<=\n)/).map(line))}</details>\n`,
  );
  return diffs.length + notes.length > 0 && html`<h2>Changes</h2>${notes.map(note)}${folds}`;
}

export function page(report: Report): string {
  const { record, steps, length, resumes } = report;
  const styleHash = createHash('sha256').update(STYLE.source).digest('base64');
  const [failures, result] = [content.failures(report), content.result(report, PAGE_ROOM.result)];
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'sha256-${styleHash}'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>errand run ${record.runId}: ${statusText(record)}</title><style>${STYLE}</style></head><body>
<h1>Run ${record.runId} ${badge(statusText(record))}</h1>${note(content.subtitle(report))}
<dl class="figures">${content.headline(report).map((pair) => html`<div>${pairs([pair])}</div>`)}</dl>
${failures !== '' && html`<h2>Failures</h2>${pre('card failed', failures)}`}
${result !== '' && html`<h2>Result</h2>${pre('card', result)}`}
<h2>Timeline</h2>${note(content.cutNote(report))}
<div class="card">${steps.map((shown, index) => lane(shown, index, report))}</div>
<p class="legend">The full width is ${duration(length)}. ○ retry, ● failover${resumes.length > 0 && ', ┆ resume (the wait before it is left out)'}.</p>
${content.tables(report).map(table)}
<h2>Transcripts</h2>${steps.map(transcript)}
${changes(report.changes)}
</body></html>
`.source;
}
