export { groupOf, openGroup } from './groups.ts';
export { bannedBy } from './policy/decide.ts';
export { buildPolicy, modeOf, type Policy } from './policy/policy.ts';
export { openSandbox } from './sandbox/open.ts';
export type { Sandbox } from './sandbox/sandbox.ts';
export { Redactor } from './secrets/redactor.ts';
export { type ToolGroup, type ToolSetup, Unavailable } from './setup.ts';
export type { Ending, Tool } from './tool.ts';
export { type CallContext, createToolbox, type Toolbox, type ToolOutcome } from './toolbox.ts';
