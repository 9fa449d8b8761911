import { type RunEvent, type StepEvent, textOf } from '@errand/api';
import { oneLine } from '../terminal/inert.ts';
import { seconds } from './layout.ts';

type ToolCall = Extract<StepEvent, { type: 'tool_start' }>['call'];

const SUBJECTS: readonly string[] = ['command', 'pattern', 'url', 'query', 'path', 'from', 'reason'];

/** A call in a few words, such as `read src/main.ts`. */
export function callLabel({ name, arguments: text }: ToolCall): string {
  let subject: unknown = '';
  try {
    const args: Record<string, unknown> = JSON.parse(text);
    subject = SUBJECTS.map((key) => args[key]).find((value) => typeof value === 'string') ?? '';
  } catch {
    // The tool's result will say what is wrong with the arguments.
  }
  return oneLine(`${name} ${subject}`, 100);
}

/** The events that mean something went wrong on the way. */
export function troubleLine(event: RunEvent): string | undefined {
  if (event.type === 'retry') return `${event.failure.message} Trying again in ${seconds(event.delayMs)}.`;
  if (event.type === 'failover')
    return `${event.failure.message} Moving on to "${event.next.profile}"${event.next.bucket ? ` (${event.next.bucket})` : ''}${event.delayMs > 0 ? ` in ${seconds(event.delayMs)}` : ''}.`;
  if (event.type === 'compaction')
    return `Compacted the history from about ${event.tokensBefore} to ${event.tokensAfter} tokens.`;
  if (event.type === 'tool_end' && event.denial !== undefined)
    return `Denied ${oneLine(`${event.message.name}: ${event.denial}`, 300)}`;
  return event.type === 'warning' ? event.message : undefined;
}

interface Passage {
  head: string;
  body: string;
}

const block = (head: string, body = ''): Passage => ({ head, body });

/** An event as a passage of a transcript. */
export function passageOf(event: RunEvent): Passage | undefined {
  switch (event.type) {
    case 'run_start':
      return block(`run ${event.runId} started ${event.at}`);
    case 'run_resume':
      return block(`run resumed ${event.at}`);
    case 'job':
      return event.state === 'taken' ? block(`on the worker ${event.worker}`) : undefined;
    case 'approval_request':
      return block(`waiting for leave to ${event.description} (${event.request})`);
    case 'message':
      return block(`${event.message.from ?? 'user'}:`, textOf(event.message));
    case 'reply':
      return block(`turn ${event.turn}, ${event.backend.model}:`, textOf(event.message));
    case 'tool_start':
      return block(`call ${event.call.name}:`, event.call.arguments);
    case 'tool_end':
      return block(`${event.message.isError ? 'error' : 'result'} of ${event.message.name}:`, textOf(event.message));
    case 'check':
      return block(`check ${event.command}: exit ${event.exitCode}`, event.output);
    case 'result':
      return block('result:', JSON.stringify(event.data));
    case 'step_end':
      return block(`step ${event.step} ${event.status}`, event.failure?.message ?? '');
    case 'run_end':
      return block(`run ${event.status}, exit ${event.exitCode}`);
    default: {
      const trouble = troubleLine(event);
      return trouble === undefined ? undefined : block(trouble);
    }
  }
}

/** The same for `/run log`, where what a step does is indented. */
export function logPassage(event: RunEvent): string | undefined {
  const passage = passageOf(event);
  if (!passage) return undefined;
  const head = 'agent' in event && event.type !== 'step_end' ? `  ${passage.head}` : passage.head;
  return passage.body.trim() === '' ? head : `${head}\n${passage.body.trimEnd().replace(/^/gm, '    ')}`;
}
