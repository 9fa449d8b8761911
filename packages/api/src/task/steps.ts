import { existsSync } from 'node:fs';
import { type Folders, type Message, UsageError } from '@errand/core';
import {
  type Earlier,
  findStep,
  type RunRecord,
  readRecord,
  runFolder,
  type Step,
  type StepRecord,
  storedConversation,
} from '@errand/runner';
import { condition, type Reference, referencesIn, withItem, withResults } from '../plan/template.ts';
import { openingMessage, readInputs } from './inputs.ts';
import type { Kit } from './kit.ts';
import type { PlannedStep, RunSpec } from './spec.ts';

/** Elsewhere, a placeholder such as `{previous}` is only text. */
const takesResults = ({ mode }: RunSpec): boolean => mode !== 'single' && mode !== 'batch';

/** The step whose conversation `--fork` takes: the one named, or else the only one of the plan's own that has spoken. */
export function forkedStep(record: RunRecord, step: string | undefined): StepRecord {
  const spoken = record.steps.filter(({ turns, parent }) => turns > 0 && parent === undefined);
  return findStep(record, step, spoken);
}

interface Forked {
  step: string;
  messages: Message[];
}

/** Gives the conversation that `--fork` names, reading it when first asked. */
export function forkSource(folders: Folders, { fork, step }: RunSpec['flags']): (() => Promise<Forked>) | undefined {
  if (fork === undefined) return undefined;
  let forked: Promise<Forked> | undefined;
  return () => (forked ??= readFork(folders, fork, step));
}

async function readFork(folders: Folders, fork: string, step: string | undefined): Promise<Forked> {
  if (!existsSync(runFolder(folders, fork)))
    throw new UsageError(`The run ${fork}, which this step was to fork, has been removed. Start the task again.`);
  const { id } = forkedStep(await readRecord(folders, fork), step);
  const messages = storedConversation(folders, fork, id).forked();
  if (!messages.some(({ role }) => role === 'assistant'))
    throw new UsageError(`The step "${id}" of ${fork} has no conversation to fork. Choose another, or start fresh.`);
  return { step: id, messages };
}

/** Checks that what a step takes from earlier ones can be there. */
export function checkReferences(
  spec: RunSpec,
  { task, previous, when }: PlannedStep,
  kitOf: (id: string) => Kit,
): void {
  const check = ({ step, keys }: Reference, compared?: string, isCount = false): void => {
    const { schema } = kitOf(step);
    if (keys && !schema)
      throw new UsageError(
        `It uses the data of the step "${step}", which has no output schema. Give that step an output_schema.`,
      );
    const problem = keys && schema?.rulesOut(keys, compared);
    const mayBeList = (): boolean => !schema?.rulesOut([...(keys ?? []), '0']);
    if (problem && !(isCount && mayBeList())) throw new UsageError(`In the data of the step "${step}", ${problem}`);
  };
  if (!takesResults(spec)) return;
  for (const reference of referencesIn(task, previous)) check(reference);
  const test = when === undefined ? undefined : condition(when, previous);
  if (test) check(test.reference, test.compared, test.isCount);
}

export function stepOf(
  spec: RunSpec,
  planned: PlannedStep,
  kit: Kit,
  name: string,
  forked: ReturnType<typeof forkSource>,
): Step {
  const { id, needs, previous, when, item, own = {} } = planned;
  const context = own.context ?? spec.shared?.context ?? (forked ? 'fork' : 'fresh');
  const parent = context === 'fork' && !(forked && (needs.length === 0 || !own.context)) ? needs[0] : undefined;
  if (context === 'fork' && (parent === undefined ? !forked : needs.length > 1)) {
    throw new UsageError(
      'It has context: fork, but there is no one conversation to fork. Add --fork RUN_ID, or let it need just one step.',
    );
  }
  const template = item === undefined ? planned.task : withItem(spec.flags.goal ?? '', item);
  return {
    summary: { id, name, task: template, needs, ...(item !== undefined && { item }), ...kit.summary },
    timeoutSeconds: own.timeout ?? kit.timeoutSeconds,
    executor: kit.executorFrom({ cwd: kit.summary.cwd }),
    isWanted: when === undefined ? undefined : ({ record }) => condition(when, previous).holds(record),
    async begin({ record, conversation }: Earlier) {
      const task = takesResults(spec) ? withResults(template, previous, record) : template;
      const perItem = await readInputs(
        spec.itemInputs.map((path) => withItem(path, item ?? '')),
        spec.from,
      );
      const attachments = [
        ...spec.attachments,
        ...(spec.shared?.attachments ?? []),
        ...(own.attachments ?? []),
        ...perItem,
      ];
      const opening = openingMessage(task, attachments);
      if (context !== 'fork') return { task, opening, forked: undefined };
      return {
        task,
        opening,
        forked: parent === undefined ? (await forked?.())?.messages : conversation(parent).forked(),
      };
    },
  };
}
