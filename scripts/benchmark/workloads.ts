import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { Contestant } from './contestant.ts';
import type { Reply } from './protocols.ts';

export interface Workload {
  name: string;
  prompt: string;
  /** Only a contestant that can delegate takes part. */
  delegates?: boolean;
  /** The time that the model itself takes. What a run takes beyond it is overhead. */
  idealMs?: number;
  /** The project's files. */
  files: Record<string, string>;
  /** The model's reply to the last of these requests. */
  answer(requests: Buffer[], contestant: Contestant, project: string): Reply | Promise<Reply>;
  /** Why a run that exited with 0 doesn't count, if it doesn't. */
  fault(requests: Buffer[], stdout: string, contestant: Contestant): string | undefined;
}

const PROMPT = 'Do the job.';
const ANSWER = 'The job is finished.';
const FILE_BYTES = 4096;

const fileName = (index: number): string => `file-${index}.txt`;
const lastLine = (index: number): string => `This is the end of file ${index}.`;

function content(index: number): string {
  const filler = ''.padEnd(
    FILE_BYTES - lastLine(index).length - 2,
    `A line of file ${index}, of ordinary length and words.\n`,
  );
  return `${filler}\n${lastLine(index)}\n`;
}

const range = (count: number, first = 1): number[] => Array.from({ length: count }, (_, index) => first + index);
const filesOf = (indices: number[]): Record<string, string> =>
  Object.fromEntries(indices.map((index) => [fileName(index), content(index)]));

const miscount = ({ length }: Buffer[], expected: number): string | undefined =>
  length === expected ? undefined : `it made ${length} requests instead of ${expected}`;
const withheld = (answer: string, received: string): string | undefined =>
  received.includes(answer) ? undefined : `it didn't pass on the answer "${answer}"`;

/** One conversation, in which the model reads these files, one a turn, and then gives this answer. */
function reader(indices: number[], answer: string): Pick<Workload, 'answer' | 'fault'> {
  return {
    answer({ length: turn }, contestant, project) {
      const next = indices[turn - 1];
      return next ? contestant.read(join(project, fileName(next))) : answer;
    },
    fault(requests, received) {
      const unread = indices.find((index, turn) => !requests[turn + 1]?.includes(lastLine(index)));
      return (
        miscount(requests, indices.length + 1) ??
        (unread ? `it didn't send the model ${fileName(unread)}` : withheld(answer, received))
      );
    },
  };
}

function reading(name: string, count: number): Workload {
  return { name, prompt: PROMPT, files: filesOf(range(count)), ...reader(range(count), ANSWER) };
}

/** A lead starts all its children in one turn, and answers once it has their reports. Each child is a reader. */
function fanOut(count: number, reads: number, replyMs: number): Workload {
  const children = range(count).map((part) => ({
    prompt: `Do part ${part} of the job.`,
    ...reader(range(reads, (part - 1) * reads + 1), `Part ${part} is finished.`),
  }));
  // A lead's requests quote its children's prompts, but theirs don't quote the lead's.
  const speakers = new WeakMap<Buffer, string | undefined>();
  const prompts = [PROMPT, ...children.map(({ prompt }) => prompt)];
  function speakerOf(request: Buffer): string | undefined {
    if (!speakers.has(request))
      speakers.set(
        request,
        prompts.find((prompt) => request.includes(prompt)),
      );
    return speakers.get(request);
  }
  const from = (prompt: string | undefined, requests: Buffer[]): Buffer[] =>
    requests.filter((request) => speakerOf(request) === prompt);

  function lead(requests: Buffer[], { delegation }: Contestant): Reply {
    if (delegation && requests.length === 1) return children.map(({ prompt }) => delegation.start(prompt));
    return delegation?.wait && requests.length === 2 ? delegation.wait(String(requests[1])) : ANSWER;
  }

  return {
    name: 'Fan-out',
    prompt: PROMPT,
    delegates: true,
    // A child's reads and its answer, between the lead's first turn and its last.
    idealMs: (reads + 3) * replyMs,
    files: filesOf(range(count * reads)),
    async answer(requests, contestant, project) {
      const speaker = speakerOf(requests.at(-1) as Buffer);
      const own = from(speaker, requests);
      const child = children.find(({ prompt }) => prompt === speaker);
      return delay(replyMs, child ? child.answer(own, contestant, project) : lead(own, contestant));
    },
    fault(requests, stdout, contestant) {
      const leads = from(PROMPT, requests);
      for (const child of children) {
        const fault = child.fault(from(child.prompt, requests), String(leads.at(-1)), contestant);
        if (fault) return `for "${child.prompt}", ${fault}`;
      }
      const expected = count * (reads + 1) + (contestant.delegation?.wait ? 3 : 2);
      return miscount(requests, expected) ?? withheld(ANSWER, stdout);
    },
  };
}

export const WORKLOADS: Workload[] = [reading('One-shot', 0), reading('50 turns', 50), fanOut(8, 5, 200)];
