import { type ToolLimit, toolsWithin } from '@errand/core';
import type { Session } from './session.ts';

/** Saving over a name replaces it without a question, unless agents would gain tools by it. */
export async function confirmWidening(
  session: Session,
  what: string,
  before: ToolLimit[],
  after: ToolLimit[],
): Promise<void> {
  const had = toolsWithin(before);
  const gained = toolsWithin(after).filter((tool) => !had.includes(tool));
  if (gained.length > 0)
    await session.confirm(`Saving over the ${what} gives it more tools (${gained.join(', ')}). Go on?`);
}
