export * from './agent-files/formats.ts';
export { type AgentFile, briefRemarks, readAgentFile } from './agent-files/read.ts';
export { writeAgentFile } from './agent-files/write.ts';
export { askForPrompt } from './auto-prompt.ts';
export { withinLimits } from './narrowing.ts';
export { ROLES, type Role } from './roles.ts';
export { ROLE_NAMES, type Subagent } from './schemas.ts';
export { delegatesOf, SUBAGENTS, subagentToolLimit } from './subagents.ts';
