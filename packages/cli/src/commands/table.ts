import type { Command } from '../command.ts';
import { AGENT_FILE_COMMANDS } from './agent-files.ts';
import { AUTH_COMMAND } from './auth.ts';
import { COMPLETION_COMMAND } from './completion.ts';
import { DOCTOR_COMMAND } from './doctor.ts';
import { FOREGROUND_COMMANDS } from './foreground.ts';
import { ISOLATION_COMMANDS } from './isolation.ts';
import { KEY_COMMANDS } from './key.ts';
import { MCP_COMMAND } from './mcp.ts';
import { PROFILE_COMMANDS } from './profile.ts';
import { RUN_COMMANDS } from './run.ts';
import { RUN_CONTROL_COMMANDS } from './run-control.ts';
import { RUN_REPORT_COMMAND } from './run-report.ts';
import { UNDO_COMMAND } from './run-undo.ts';
import { SUBAGENT_COMMANDS } from './subagent.ts';
import { TASK_COMMAND } from './task.ts';
import { TEAM_COMMANDS } from './team.ts';
import { TRUST_COMMAND } from './trust.ts';
import { WORKER_COMMANDS } from './worker.ts';

/** Every command. Arguments, scripts, the prompt, help and completion all work from this table. */
export const COMMANDS: readonly Command[] = [
  TASK_COMMAND,
  ...SUBAGENT_COMMANDS,
  ...TEAM_COMMANDS,
  ...PROFILE_COMMANDS,
  ...AGENT_FILE_COMMANDS,
  ...FOREGROUND_COMMANDS,
  ...KEY_COMMANDS,
  AUTH_COMMAND,
  ...RUN_COMMANDS,
  ...RUN_CONTROL_COMMANDS,
  UNDO_COMMAND,
  ...ISOLATION_COMMANDS,
  RUN_REPORT_COMMAND,
  MCP_COMMAND,
  ...WORKER_COMMANDS,
  TRUST_COMMAND,
  DOCTOR_COMMAND,
  COMPLETION_COMMAND,
];
