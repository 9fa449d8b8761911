import { join } from 'node:path';
import type { Contestant } from './contestant.ts';
import type { Reply } from './protocols.ts';

export interface Workload {
  name: string;
  prompt: string;
  /** The project's files. */
  files: Record<string, string>;
  /** The model's reply to the last of these requests. */
  answer(requests: Buffer[], contestant: Contestant, project: string): Reply | Promise<Reply>;
  /** Why a run that exited with 0 doesn't count, if it doesn't. */
  fault(requests: Buffer[], stdout: string): string | undefined;
}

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

/** The model reads this many files, one a turn, and then answers. */
function reading(name: string, count: number): Workload {
  const indices = Array.from({ length: count }, (_, index) => index + 1);
  return {
    name,
    prompt: 'Do the job.',
    files: Object.fromEntries(indices.map((index) => [fileName(index), content(index)])),
    answer: ({ length: turn }, contestant, project) =>
      turn > count ? ANSWER : contestant.read(join(project, fileName(turn))),
    fault(requests, stdout) {
      if (requests.length !== count + 1) return `it made ${requests.length} requests instead of ${count + 1}`;
      const unread = indices.find((index) => !requests[index]?.includes(lastLine(index)));
      if (unread) return `it didn't send the model ${fileName(unread)}`;
      return stdout.includes(ANSWER) ? undefined : "it didn't print the answer";
    },
  };
}

export const WORKLOADS: Workload[] = [reading('One-shot', 0), reading('50 turns', 50)];
