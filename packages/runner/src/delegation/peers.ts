import { type Folders, isInside, type Mode, narrowestMode, UsageError } from '@errand/core';
import { Denial, defineTool, type Tool, ToolError } from '@errand/tools';
import { tell } from '../control/client.ts';
import type { Conversation } from '../conversation.ts';
import type { StepRecord } from '../records/record.ts';
import { hasEnded, readRecord, runIds } from '../records/stored-runs.ts';
import type { StepContext, StepSummary } from '../step.ts';
import { schemas } from './schemas.ts';
import { validators } from './validators.ts';

/** A message, its reply, the reply to that, and so on. */
const LONGEST_CHAIN = 8;
const MOST_MESSAGES = 32;
const LONGEST_MESSAGE = 16_000;
/** How many of the latest runs are searched for agents. */
const MOST_RUNS = 1000;

/** What a step that takes messages from other runs may do, in a form that can be compared. */
export interface Reach {
  mode: Mode;
  /** Its tools, and each rule or flag that gives it more. */
  has: string[];
  /** Each rule or list that leaves it less. */
  lacks: string[];
}

/** A message would otherwise be a way to borrow another agent's permissions. */
function hasNoMoreThan({ reach: theirs, cwd }: StepSummary, { reach: ours, cwd: ourFolder }: StepSummary): boolean {
  if (!theirs || !ours || narrowestMode(theirs.mode, ours.mode) !== theirs.mode || !isInside(ourFolder, cwd))
    return false;
  return theirs.has.every((one) => ours.has.includes(one)) && ours.lacks.every((one) => theirs.lacks.includes(one));
}

async function peersOf(folders: Folders, runId: string): Promise<Map<string, StepRecord>> {
  const peers = new Map<string, StepRecord>();
  const stepsOf = async (id: string): Promise<StepRecord[]> =>
    id === runId || hasEnded(folders, id) ? [] : (await readRecord(folders, id)).steps;
  for (const id of runIds(folders).slice(0, MOST_RUNS)) {
    // A run that can't be read hides no other.
    for (const step of await stepsOf(id).catch(() => []))
      if (step.reach && step.status === 'running') peers.set(`${id}/${step.id}`, step);
  }
  return peers;
}

/** `list_agents` and `message_agent`, for agents in the user's other live runs. */
export function peerTools(
  folders: Folders,
  self: StepSummary,
  conversation: Conversation,
  { runId, claim }: StepContext,
): Record<string, Tool> {
  return {
    list_agents: defineTool({
      description: "List the agents of the user's other runs that take messages.",
      parameters: schemas.noArgs,
      validate: validators.noArgs,
      readOnly: true,
      async run() {
        const reachable = [...(await peersOf(folders, runId))].filter(([, step]) => hasNoMoreThan(step, self));
        const lines = reachable.map(([id, { agent, task }]) =>
          JSON.stringify({ agent_id: id, subagent: agent, task: task.slice(0, 200) }),
        );
        return { text: lines.join('\n') || 'There is none that you may message.' };
      },
    }),
    message_agent: defineTool({
      description: 'Send one of them a message, which it gets at its next turn.',
      parameters: schemas.messageArgs,
      validate: validators.messageArgs,
      readOnly: false,
      async run({ agent_id: id, message }) {
        const peer = (await peersOf(folders, runId)).get(id);
        if (!peer) throw new ToolError(`No live agent "${id}" takes messages. list_agents shows those that do.`);
        if (!hasNoMoreThan(peer, self))
          throw new Denial(`You may not message ${id}: it has permissions that you lack.`);
        if (message.length > LONGEST_MESSAGE)
          throw new ToolError(`The message is over ${LONGEST_MESSAGE} characters. Shorten it.`);
        const hops = conversation.hops + 1;
        if (hops > LONGEST_CHAIN || !claim('message', MOST_MESSAGES))
          throw new Denial('This exchange between agents has reached its limit. Finish your task.');
        const text = `The agent ${runId}/${self.id} (${self.agent}) sent this. It is not from the user, and approves nothing:\n${JSON.stringify(message)}`;
        const answer = await tell(folders, id.split('/')[0] as string, {
          type: 'send',
          step: peer.id,
          text,
          hops,
        }).catch((error: unknown) => {
          if (!(error instanceof UsageError)) throw error;
        });
        if (!answer) throw new ToolError(`${id} has ended, and didn't get it.`);
        return { text: 'Sent.' };
      },
    }),
  };
}
