export {
  compileAll,
  DOCUMENT_LIMIT,
  decodeText,
  describeSetting,
  errorCode,
  errorMessage,
  forTheUser,
  LOGIN_METHODS,
  MIB,
  MODES,
  POLICIES,
  type ProfileStatus,
  readText,
  requireSettingKey,
  type Scope,
  splitList,
  textOf,
  textOrJson,
  timerMs,
  tooLarge,
  UsageError,
  unknownName,
  type Validator,
  violation,
  writeStored,
} from '@errand/core';
export {
  exitCodeOf,
  FailureError,
  hasKeptWork,
  type RunEvent,
  type RunRecord,
  type StepEvent,
  type StepRecord,
  stoppedBy,
  USAGE_EXIT,
} from '@errand/runner';
export { AGENT_FORMATS, ROLE_NAMES } from '@errand/subagents';
export type { AgentRow } from './agent-files/list.ts';
export type { Imported } from './agent-files/newcomers.ts';
export { logIn } from './auth/login.ts';
export { type BucketStatus, bucketStatuses, logOut, switchBucket } from './auth/manage.ts';
export type { Saved } from './change.ts';
export { editProfile, editSubagent } from './edit.ts';
export { serverModels, setModel, setModelParam, setProvider, setSetting, showForeground } from './foreground.ts';
export { clearKey, deleteKey, listKeys, loadKey, saveKey, setKey } from './keys.ts';
export type { Listed } from './listing.ts';
export * from './on-demand.ts';
export { type Order, orderOf } from './order.ts';
export {
  deleteProfile,
  listProfiles,
  loadProfile,
  setDefaultProfile,
  showProfile,
  usableProfiles,
} from './profiles/manage.ts';
export { testProfile } from './profiles/probe.ts';
export { saveBalancer, saveModelProfile } from './profiles/save.ts';
export { profileStatus } from './profiles/status.ts';
export { lastActivity, listRuns, runLog, runStatus, stallTest, steerRun, stopRun, waitLimit, waitRun } from './runs.ts';
export { saveReport } from './save-report.ts';
export { knownNames, type NameKind } from './saved-names.ts';
export { TASK_CATEGORIES } from './serving/categories.ts';
export type { CeilingFlags } from './serving/ceiling.ts';
export type { Decision } from './serving/launch.ts';
export type { AgentService } from './serving/service.ts';
export type { Agent as ServedAgent } from './serving/status.ts';
export { openSession, type Session } from './session.ts';
export { deleteSubagent, listSubagents, saveSubagent, showSubagent } from './subagents.ts';
export { INPUT_LIMIT, type Input } from './task/inputs.ts';
export { type PreparedRun, prepareRun } from './task/prepare.ts';
export { resumption } from './task/resume.ts';
export { initTeam, saveTeam } from './team/init.ts';
export { planFile, projectFiles, revokeTrust, trustFiles } from './trust.ts';
