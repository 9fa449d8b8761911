export { askForPrompt } from './auto-prompt.ts';
export type { Subagent } from './schemas.ts';
export { SUBAGENTS, subagentToolLimit } from './subagents.ts';
