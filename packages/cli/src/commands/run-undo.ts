import { exitCodeOf, undoRun } from '@errand/api';
import { type Command, command } from '../command.ts';
import { oneLine } from '../terminal/inert.ts';
import { counted } from '../views/layout.ts';
import { RUN_ID } from './run-options.ts';

const LONGEST_PATH = 4096;

export const UNDO_COMMAND: Command = command({
  name: 'run undo',
  summary: "Restore the files that a run's file tools changed, unless they have changed since",
  args: RUN_ID,
  examples: ['run undo last'],
  async run({ id }, { session, output }) {
    const data = await undoRun(session, id);
    for (const note of data.notes) output.say(note, 'yellow');
    for (const { path, reason } of data.left)
      output.say(`errand: ${oneLine(path, LONGEST_PATH)} is not restored: ${reason}.`, 'red');
    const advice = data.left.length > 0 ? ` /run diff ${data.runId} shows what the run did to the others.` : '';
    return {
      data,
      note: `Restored ${counted(data.restored.length, 'file')}.${advice}`,
      exitCode: exitCodeOf(advice ? { kind: 'conflict', message: advice } : null),
    };
  },
});
