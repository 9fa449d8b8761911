import { createHash } from 'node:crypto';
import type { ServerResponse } from 'node:http';

/** Spoils a reply. `unfinished` is its stream with the whole tool call in it, but without the end. */
export type Fault = (response: ServerResponse, unfinished: string) => void;

export const FAILING_SHARE = 0.2;

export const stream = (response: ServerResponse): ServerResponse =>
  response.writeHead(200, { 'content-type': 'text/event-stream' });

export const refusal =
  (status: number, type: string): Fault =>
  (response) =>
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify({ error: { type } }));

const OVERLOAD: string = JSON.stringify({ type: 'error', error: { type: 'overloaded_error', message: 'Busy.' } });

export const FAULTS: Record<string, Fault> = {
  '429': refusal(429, 'rate_limit_error'),
  '5xx': refusal(503, 'api_error'),
  reset: (response) => response.socket?.resetAndDestroy(),
  stall: (response, unfinished) => stream(response).write(unfinished),
  'cut stream': (response, unfinished) => stream(response).end(unfinished),
  'in-stream error': (response, unfinished) => stream(response).end(`${unfinished}event: error\ndata: ${OVERLOAD}\n\n`),
};

/** The fault that a task's nth request meets, if any. It doesn't depend on how the tasks interleave. */
export function faultFor(seed: string, task: number, nth: number): string | undefined {
  const draw = createHash('sha256').update(`${seed} ${task} ${nth}`).digest().readUInt32BE() / 2 ** 32;
  const names = Object.keys(FAULTS);
  return names[Math.floor((draw / FAILING_SHARE) * names.length)];
}

export function withoutEnd(events: string): string {
  const all = events.split(/(?<=\n\n)/);
  const end = all.findIndex((event) => /"finish_reason"|message_delta|response\.completed/.test(event));
  return all.slice(0, end).join('');
}
