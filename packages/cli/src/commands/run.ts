import { listRuns, runLog, runStatus } from '@errand/api';
import { type Command, command } from '../command.ts';
import { oneLine } from '../terminal/inert.ts';
import { logPassage } from '../views/events.ts';
import { columns } from '../views/layout.ts';
import { recordText } from '../views/record.ts';

const LISTED_RUNS = 100;
const RUN = { id: { describe: "The run's id, a unique start of it, or last", names: 'run' } } as const;

export const RUN_COMMANDS: readonly Command[] = [
  command({
    name: 'run list',
    summary: 'List the latest runs',
    options: { limit: { type: 'number', describe: `How many; ${LISTED_RUNS} by default, and -1 is all` } },
    examples: ['run list', 'run list --limit -1 --json'],
    async run({ limit = LISTED_RUNS }, { session }) {
      const runs = await listRuns(session, limit);
      if (runs.length === 0) return { data: runs, note: 'There are no runs. Start one with /task SUBAGENT GOAL' };
      const rows = runs.map((run) => [
        run.runId,
        run.status,
        run.startedAt,
        run.agents.join(', '),
        oneLine(run.failure?.message ?? run.output, 50),
      ]);
      return { data: runs, text: columns([['RUN', 'STATUS', 'STARTED', 'AGENT', 'RESULT'], ...rows]) };
    },
  }),
  command({
    name: 'run status',
    summary: "Show a run's record",
    args: RUN,
    examples: ['run status last', 'run status last --json'],
    async run({ id }, { session }) {
      const record = await runStatus(session, id);
      return { data: record, text: recordText(record) };
    },
  }),
  command({
    name: 'run log',
    summary: "Show a run's transcript; with --json, its events, one a line",
    args: RUN,
    examples: ['run log last'],
    async run({ id }, { session, flags, output }) {
      for await (const event of runLog(session, id)) {
        const passage = flags.json ? undefined : logPassage(event);
        if (flags.json) await output.json(event);
        else if (passage) await output.text(passage);
      }
      return {};
    },
  }),
];
