export { Budget } from './budget/budget.ts';
export {
  firstLimit,
  type Limit,
  type LimitsBySource,
  originOf,
  type SpendingLimits,
  STANDING_LIMITS,
  type StandingLimits,
  standingLimit,
} from './budget/limits.ts';
export { withStandingLimits } from './budget/standing.ts';
export { withCompaction } from './context/compacting-model.ts';
export { latestCompaction } from './context/view.ts';
export { followRun, tell, waitForRun } from './control/client.ts';
export type { Request } from './control/protocol.ts';
export { type ControlSocket, isAlive, openControlSocket } from './control/socket.ts';
export { Conversation } from './conversation.ts';
export { after } from './deadline.ts';
export { advisorTool } from './delegation/advisor.ts';
export { type ChildMaker, Family, type Order } from './delegation/family.ts';
export { joinOuterRun, nestingVariables, outerRun } from './delegation/nesting.ts';
export { peerTools, type Reach } from './delegation/peers.ts';
export { childTool, type Mandate, taskTools } from './delegation/task-tools.ts';
export type { RunEvent, RunMode, StepActivity, StepEvent, StepEventBody } from './events.ts';
export { hasKeptWork, type Merge } from './isolation/merge.ts';
export { type Agent, answerFailure, loopExecutor } from './loop.ts';
export {
  abortFailure,
  exitCodeOf,
  type Failure,
  FailureError,
  MODEL_EXIT,
  type Status,
  statusOf,
  stoppedBy,
  thrownFailure,
  USAGE_EXIT,
  worstOf,
} from './outcome.ts';
export { runFolder, runLock } from './records/layout.ts';
export type { RunRecord, StepRecord } from './records/record.ts';
export { isArchived, removeRun, setArchived } from './records/retention.ts';
export type { RunRow } from './records/row.ts';
export {
  findRunId,
  findStep,
  quickRow,
  readRecord,
  runEvents,
  runIds,
  stepEvents,
  stillRunning,
  storedConversation,
  storedPlan,
} from './records/stored-runs.ts';
export { loadOutputSchema, type OutputSchema, readSchemaFile } from './results/output-schema.ts';
export { valueAt } from './results/value-at.ts';
export { type Check, withResultChecks } from './results/with-checks.ts';
export { type Plan, type Resume, type RunOptions, runPlan } from './run.ts';
export { Slots } from './scheduler.ts';
export { type Earlier, type Executor, note, type Step, type StepContext, type StepSummary } from './step.ts';
export { systemPrompt } from './system-prompt.ts';
export { trackingNames } from './tracking-name.ts';
export { foregroundTurns, turnLimit } from './turn-limit.ts';
