import type { StepActivity, StepEventBody } from '@errand/runner';
import { ACTIVITIES, CALLERS_EVENTS } from './schemas.ts';

const FIELDS: ReadonlyMap<string, string[]> = new Map(
  [...ACTIVITIES, ...CALLERS_EVENTS].map(({ properties }) => [properties.type.const, Object.keys(properties)]),
);

/** The part of an event that crosses the queue, if any does. */
export function outward(event: StepEventBody): Record<string, unknown> | undefined {
  const fields = FIELDS.get(event.type);
  return fields && Object.fromEntries(Object.entries(event).filter(([key]) => fields.includes(key)));
}

/** A checked event from the other side. What it changed is learnt from git, and never from its word. */
export const inward = (event: { type: string }): StepActivity =>
  (event.type === 'tool_end' ? { ...event, changedFiles: [] } : event) as StepActivity;
