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
import { checkedOptions, checkedText } from './options.ts';
import { start } from './start.ts';
import type { Errand, ErrandOptions, Run, TaskOptions } from './types.ts';

export { UsageError };

const inMemory = (name: string, content: string | Uint8Array): Input => ({
  name,
  read: async () => Buffer.from(content),
});

const nameOf = (name: string): string => checkedText('name', name);
const idOf = (runId: string): string => checkedText('run id', runId);
const taskOf = (agent: string, goal: string): TaskRequest => ({
  agent: nameOf(agent),
  goal: checkedText('goal', goal),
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
    task: (agent, goal, options = {}) => launch(options, async () => taskOf(agent, goal)),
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
      launch(options, async () => ({ ...taskOf(agent, goal), each: inMemory('the items', linesOf(items)) })),
    resume: (runId, options = {}) =>
      start(session, 'resume', options, async (flags) => resumption(session, idOf(runId), flags)),
    profiles: {
      saveModel: async (name, draft) => saveModelProfile(session, nameOf(name), await checkedOptions('model', draft)),
      saveBalancer: async (name, policy, members) => saveBalancer(session, nameOf(name), policy, members, {}),
      list: () => listProfiles(session),
      show: async (name) => showProfile(session, nameOf(name)),
      delete: async (name) => deleteProfile(session, nameOf(name)),
    },
    subagents: {
      async save(name, given) {
        const { prompt: text, ...draft } = await checkedOptions('subagent', given);
        return saveSubagent(
          session,
          { ...draft, name: nameOf(name), text, mode: 'manual' },
          new AbortController().signal,
        );
      },
      list: () => listSubagents(session),
      show: async (name) => showSubagent(session, nameOf(name)),
      delete: async (name) => deleteSubagent(session, nameOf(name)),
    },
    runs: {
      list: (limit) => listRuns(session, limit),
      status: async (runId) => runStatus(session, idOf(runId)),
      log: (runId, options) => runLog(session, idOf(runId), options),
      wait: async (runId, signal) => waitRun(session, idOf(runId), signal),
      stop: async (runId, step) => stopRun(session, idOf(runId), step),
      send: async (runId, text, step) =>
        steerRun(session, idOf(runId), { type: 'send', text: checkedText('message', text), step }),
    },
  };
}
