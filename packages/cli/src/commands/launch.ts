import { type Order, prepareRun, type RunEvent, type RunRecord, runLog, UsageError } from '@errand/api';
import type { Context, Result } from '../command.ts';
import { approver } from '../terminal/approver.ts';
import { canAsk } from '../terminal/ask.ts';
import { interruptible } from '../terminal/signals.ts';
import { previewText } from '../views/preview.ts';
import { progressView } from '../views/progress.ts';
import { closingLine, failureLines, keptLines } from '../views/record.ts';
import { BatchRows, resultText } from '../views/result.ts';

interface Manner {
  events?: boolean;
  background?: boolean;
  dryRun?: boolean;
}

/** Starts or resumes a run in the manner that the flags ask for. A record stands for a run with nothing left to do. */
export async function launch(
  order: Order | RunRecord,
  { events, background, dryRun }: Manner,
  context: Context,
): Promise<Result> {
  if (events && background)
    throw new UsageError('A background run prints no events. Leave out --events, and use /run log ID --follow --json.');
  if (!('spec' in order)) {
    // A script reads stdout as its flags say, whether or not anything was left to do.
    if (background) return { data: order, text: order.runId, note: 'The run has nothing left to do.' };
    return events ? lastEvent(await storedEnd(order, context), order, context) : ending(order, context);
  }
  const { spec, resume } = order;
  const { session, flags, output } = context;
  const prepared = await prepareRun(session, spec, resume);
  const preview = dryRun && (await prepared.preview());
  if (preview) return { data: preview, text: previewText(preview) };
  if (context.stdin.isUnreadPipe && !flags.quiet && !resume)
    output.say('Standard input is piped, but is not being read. To attach it, add --input -', 'yellow');
  if (background) {
    const record = await (await import('../background.ts')).startInBackground(order);
    return {
      data: record,
      text: record.runId,
      note: `Running in the background. For the result: /run wait ${record.runId}`,
    };
  }

  const show = flags.quiet ? undefined : await progressView(output, session);
  const rows = spec.mode === 'batch' && !events && !flags.json ? new BatchRows(output) : undefined;
  let end: RunEvent | undefined;
  function onEvent(event: RunEvent, record: RunRecord): void {
    show?.(event, record);
    if (event.type === 'run_end') end = event;
    else if (events) void output.json(event);
    else if (event.type === 'step_end') void rows?.print(record);
  }
  const record = await interruptible((signal) =>
    prepared.run({ signal, onEvent, approver: canAsk() ? approver(output) : undefined }),
  );
  return events ? lastEvent(end, record, context) : ending(record, context, rows);
}

async function storedEnd({ runId }: RunRecord, { session }: Context): Promise<RunEvent | undefined> {
  let end: RunEvent | undefined;
  for await (const event of runLog(session, runId)) if (event.type === 'run_end') end = event;
  return end;
}

async function lastEvent(end: RunEvent | undefined, record: RunRecord, context: Context): Promise<Result> {
  await context.output.json({ ...end, record });
  return { exitCode: summarise(record, context) };
}

/** The result of a run that has ended, whichever process ran it. */
export async function ending(record: RunRecord, context: Context, rows?: BatchRows): Promise<Result> {
  const isBatch = record.mode === 'batch' && !context.flags.json;
  if (isBatch) await (rows ?? new BatchRows(context.output)).print(record);
  return { data: record, exitCode: summarise(record, context), text: isBatch ? '' : resultText(record) };
}

function summarise(record: RunRecord, { output, flags }: Context): number {
  if (!flags.quiet) output.say(closingLine(record), record.failure ? 'yellow' : 'green');
  for (const line of failureLines(record)) output.say(`errand: ${line}`, 'red');
  for (const line of keptLines(record)) output.say(line, 'yellow');
  return record.exitCode ?? 1;
}
