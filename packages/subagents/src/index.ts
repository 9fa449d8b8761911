export { askForPrompt } from './auto-prompt.ts';
export { ROLES } from './roles.ts';
export type { Subagent } from './schemas.ts';
export { ROLE_NAMES } from './schemas.ts';
export { SUBAGENTS, subagentToolLimit } from './subagents.ts';
