import { refusal, stream } from './faults.ts';
import { member, runScript, storeBalancer } from './rig.ts';

/**
 * The milliseconds that a new process takes to leave its first member in mid-task: from the start of the turn that
 * fails there, until the second member, which speaks another protocol, has the whole request.
 */
export async function timeToLeave(cause: 'refused' | 'quota', folder: string, signal: AbortSignal): Promise<number> {
  let [requests, arrivedAt] = [0, 0];
  const first = await member((_, response, eventsOf) => {
    if (requests++ > 0) return refusal(429, 'insufficient_quota')(response, '');
    if (cause === 'refused') response.setHeader('connection', 'close').on('finish', first.kill);
    stream(response).end(eventsOf({ name: 'ls', args: {} }));
  });
  const second = await member((_, response, eventsOf) => {
    arrivedAt = Date.now();
    stream(response).end(eventsOf('Done.'));
  });
  try {
    storeBalancer(folder, [first, second]);
    const printed = await runScript(folder, ['task agent Go. --tools ls --events'], signal);
    const events: { type: string; at: string }[] = JSON.parse(`[${printed.trim().split('\n').join()}]`);
    if (!arrivedAt || !events.some(({ type }) => type === 'failover')) throw new Error(`No failover: ${printed}`);
    return arrivedAt - Date.parse(events.findLast(({ type }) => type === 'turn_start')?.at ?? '');
  } finally {
    first.kill();
    second.kill();
  }
}
