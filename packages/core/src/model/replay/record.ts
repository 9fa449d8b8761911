import { accessSync, constants, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { errorCode, errorMessage, UsageError } from '../../usage-error.ts';
import { isFields, parseJson } from '../json.ts';
import { callsOf, textOf } from '../messages.ts';
import type { Model, ModelContext, ModelOutcome, ModelRequest, Reply } from '../model.ts';
import { comparableText, type Position, positionOf } from './position.ts';
import type { Turn } from './schemas.ts';

/** Writes each reply to `file` as it comes. What the file held is kept until there is a first reply. */
export function recordModel(model: Model, file: string, redact: (text: string) => string): Model {
  checkTarget(file, model.recordings ?? []);
  let state: 'new' | 'started' | 'broken' = 'new';
  return {
    ...model,
    async reply(request: ModelRequest, context: ModelContext): Promise<ModelOutcome> {
      const outcome = await model.reply(request, context);
      if (outcome.type !== 'reply' || state === 'broken') return outcome;
      const position = positionOf(request.messages);
      const opening = [
        { errandReplay: 1, note: `Recorded from ${outcome.reply.backend.model}.` },
        { goal: position.goal },
      ];
      const entries = [...(state === 'new' ? opening : []), turnOf(outcome.reply, position, request)];
      try {
        const lines = entries.map((entry) => `${JSON.stringify(entry)}\n`).join('');
        writeFileSync(file, redact(lines), { flag: state === 'new' ? 'w' : 'a' });
        state = 'started';
      } catch (error) {
        state = 'broken';
        context.notify({ type: 'warning', message: `The recording ${file} is incomplete: ${errorMessage(error)}` });
      }
      return outcome;
    },
  };
}

function checkTarget(file: string, played: readonly string[]): void {
  const refusal = (cause: string): UsageError =>
    new UsageError(`Can't record to ${file}: ${cause}. Name another file.`);
  try {
    const target = statSync(file, { throwIfNoEntry: false });
    if (target?.isDirectory()) throw refusal('it is a folder');
    if (played.map((path) => statSync(path)).some(({ dev, ino }) => dev === target?.dev && ino === target.ino)) {
      throw refusal('it is the recording that this run plays');
    }
    // The separator makes a file that stands in for the folder fail too.
    accessSync(target ? file : `${dirname(file)}/`, constants.W_OK);
  } catch (error) {
    if (error instanceof UsageError) throw error;
    throw refusal(
      ['ENOENT', 'ENOTDIR'].includes(errorCode(error) ?? '') ? "its folder doesn't exist" : errorMessage(error),
    );
  }
}

function turnOf({ message, stop, usage }: Reply, { news }: Position, { tools }: ModelRequest): Turn {
  const expect = news.map((item) => ({ text: comparableText(item), isError: item.role === 'tool' && item.isError }));
  const calls = callsOf(message).map(({ name, arguments: raw }) => {
    const parsed = parseJson(raw);
    const isOffered = tools.some((tool) => tool.name === name);
    return { name, arguments: isFields(parsed) ? parsed : raw, ...(!isOffered && { offered: false }) };
  });
  return {
    ...(expect.length > 0 && { expect }),
    text: textOf(message) || undefined,
    ...(calls.length > 0 && { calls }),
    ...(stop !== 'complete' && { stop }),
    usage: { inputTokens: usage.inputTokens, outputTokens: usage.outputTokens },
  };
}
