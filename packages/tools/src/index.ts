export { barrierTo, type PathJudge, pathJudge } from './files/barrier.ts';
export { type EntryState, isInState, isSameState } from './files/entry-state.ts';
export { realPath } from './files/links.ts';
export { readPart } from './files/regular-file.ts';
export { SharedTree, type TreeStep } from './files/shared-tree.ts';
export { isIntact, type LoggedChange, loggedChanges, type PathChange, undoFolder } from './files/undo-log.ts';
export { groupOf, openGroup } from './groups.ts';
export { portableSchema } from './mcp/input-schema.ts';
export { launchOf, type ProgramLaunch } from './mcp/launch.ts';
export { bannedBy } from './policy/decide.ts';
export { namePattern } from './policy/name-pattern.ts';
export { mayRun, permitter } from './policy/permit.ts';
export { buildPolicy, modeOf, type Policy } from './policy/policy.ts';
export { setupInCopy } from './private-copy.ts';
export { startProgram } from './program.ts';
export { openSandbox } from './sandbox/open.ts';
export type { Sandbox } from './sandbox/sandbox.ts';
export { REDACTED, Redactor } from './secrets/redactor.ts';
export { type ToolGroup, type ToolSetup, Unavailable } from './setup.ts';
export type { Ending, Tool, ToolContext } from './tool.ts';
export { Denial, defineTool, ToolError, type ToolResult } from './tool.ts';
export type { Approval } from './toolbox.ts';
export {
  type CallContext,
  createToolbox,
  type Toolbox,
  type ToolOutcome,
  toolboxToCome,
  UNKNOWN_OUTCOME,
} from './toolbox.ts';
