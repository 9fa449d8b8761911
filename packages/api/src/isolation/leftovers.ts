import { existsSync, lstatSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { asFields, asText, isInside, jsonOrNothing } from '@errand/core';
import type { StepEvent } from '@errand/runner';

/** The file system's clock lags this much at most. */
const TICK_MS = 20;

/** A file tool writes `NAME.NUMBER` and renames it. One that a kill left would be merged as the agent's work. */
export function removeLeftovers(cwd: string, history: readonly StepEvent[]): void {
  const open = new Map<string, Extract<StepEvent, { type: 'tool_start' }>>();
  const sweep = (until: number): void => {
    for (const { call, at } of open.values()) {
      const path = resolve(cwd, asText(asFields(jsonOrNothing(call.arguments)).path));
      const folder = dirname(path);
      if (!existsSync(folder) || !isInside(cwd, realpathSync(folder)) || !lstatSync(folder).isDirectory()) continue;
      for (const name of readdirSync(folder).filter((one) => /^(.*)\.\d{5,10}$/s.exec(one)?.[1] === basename(path))) {
        const entry = lstatSync(join(folder, name));
        if (entry.isFile() && entry.ctimeMs >= Date.parse(at) - TICK_MS && entry.ctimeMs <= until)
          rmSync(join(folder, name));
      }
    }
    open.clear();
  };
  for (const event of history) {
    if (event.type === 'tool_start' && ['write', 'edit'].includes(event.call.name)) open.set(event.call.id, event);
    if (event.type === 'tool_end') open.delete(event.message.callId);
    if (event.type === 'step_start') sweep(Date.parse(event.at));
  }
  sweep(Date.now());
}
