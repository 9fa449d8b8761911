import { UsageError } from '@errand/core';
import { orderOf } from '../order.ts';
import { deleteProfile, listProfiles, showProfile } from '../profiles/manage.ts';
import { saveBalancer, saveModelProfile } from '../profiles/save.ts';
import { realFolder } from '../real-paths.ts';
import { listRuns, runLog, runStatus, steerRun, stopRun, waitRun } from '../runs.ts';
import { openSession } from '../session.ts';
import { deleteSubagent, listSubagents, saveSubagent, showSubagent } from '../subagents.ts';
import type { Input } from '../task/inputs.ts';
import type { TaskRequest } from '../task/new-spec.ts';
import { resumption } from '../task/resume.ts';
import { checkedOptions } from './options.ts';
import { start } from './start.ts';
import type { Errand, ErrandOptions, Run, TaskOptions } from './types.ts';

export { UsageError };

const inMemory = (name: string, content: string | Uint8Array): Input => ({
  name,
  read: async () => Buffer.from(content),
});

/** An item that JSON can't hold would be a blank line, which a batch skips. */
function linesOf(items: readonly unknown[]): string {
  if (!Array.isArray(items)) throw new UsageError('The items must be an array.');
  const lines = Array.from(items, (item): string | undefined => JSON.stringify(item));
  if (!lines.includes(undefined)) return lines.join('\n');
  throw new UsageError(`The item at index ${lines.indexOf(undefined)} is not a JSON value. Mend or remove it.`);
}

/** The entry of `import ... from 'errand'`. Each method is a function that the CLI calls too. */
export async function openErrand(given: ErrandOptions = {}): Promise<Errand> {
  const { cwd = '.', env = process.env, onWarning = () => {}, confirm } = await checkedOptions('open', given);
  const session = await openSession({
    cwd: realFolder('cwd', cwd, process.cwd()),
    env,
    storesForeground: false,
    warn: onWarning,
    async confirm(question) {
      if ((await confirm?.(question)) !== true)
        throw new UsageError(`${question} Nothing was changed, since openErrand's confirm option didn't agree.`);
    },
  });

  const launch = (options: TaskOptions, what: () => Promise<TaskRequest>): Run =>
    start(session, 'task', options, async ({ inputs, ...flags }) => {
      const sources = inputs?.map((input) => (typeof input === 'string' ? input : inMemory(input.name, input.content)));
      return orderOf(session, { ...flags, inputs: sources, ...(await what()) });
    });

  return {
    task: (agent, goal, options = {}) => launch(options, async () => ({ agent, goal })),
    plan: (plan, options = {}) =>
      launch(options, async () => {
        const { loadPlan } = await import('../plan/load.ts');
        return {
          plan: await loadPlan(
            session,
            typeof plan === 'string' ? plan : inMemory('the plan', JSON.stringify(plan)),
            options,
          ),
        };
      }),
    batch: (agent, goal, items, options = {}) =>
      launch(options, async () => ({ agent, goal, each: inMemory('the items', linesOf(items)) })),
    resume: (runId, options = {}) => start(session, 'resume', options, (flags) => resumption(session, runId, flags)),
    profiles: {
      saveModel: async (name, draft) => saveModelProfile(session, name, await checkedOptions('model', draft)),
      saveBalancer: (name, policy, members) => saveBalancer(session, name, policy, members, {}),
      list: () => listProfiles(session),
      show: (name) => showProfile(session, name),
      delete: (name) => deleteProfile(session, name),
    },
    subagents: {
      async save(name, given) {
        const { prompt: text, ...draft } = await checkedOptions('subagent', given);
        return saveSubagent(session, { ...draft, name, text, mode: 'manual' }, new AbortController().signal);
      },
      list: () => listSubagents(session),
      show: (name) => showSubagent(session, name),
      delete: (name) => deleteSubagent(session, name),
    },
    runs: {
      list: (limit) => listRuns(session, limit),
      status: (runId) => runStatus(session, runId),
      log: (runId, options) => runLog(session, runId, options),
      wait: (runId, signal) => waitRun(session, runId, signal),
      stop: (runId, step) => stopRun(session, runId, step),
      send: (runId, text, step) => steerRun(session, runId, { type: 'send', text, step }),
    },
  };
}
