import { isInside, settingsInForce } from '@errand/core';
import { realFolder } from '../real-paths.ts';
import { openSession, type Session, userSettings } from '../session.ts';
import { Agents } from './agents.ts';
import { Ceiling, type CeilingFlags, checkCeiling } from './ceiling.ts';
import { type OverrideWindow, orchestration, overrideWindow } from './modes.ts';
import { Reports } from './reports.ts';

/** All that a server offers to another agent, whatever the protocol. */
export interface AgentService {
  agents: Agents;
  reports: Reports;
  overrideWindow(open?: boolean): OverrideWindow;
  orchestration(enabled?: boolean): { isOn: boolean; path: string };
}

export async function openAgentService(caller: Session, flags: CeilingFlags): Promise<AgentService> {
  await checkCeiling(flags);
  const typed = flags.root?.length ? flags.root : ['.'];
  const roots = typed.map((root) => realFolder('--root', root, caller.cwd));
  // Some hosts start their servers in a folder that has nothing to do with the work.
  const home = roots.some((root) => isInside(root, caller.cwd)) ? caller.cwd : (roots[0] as string);
  const session = await openSession({ ...caller, cwd: home });
  const inForce = await settingsInForce(session.store, await userSettings(session));
  const agents = new Agents(session, new Ceiling(flags, home, roots, inForce));
  return {
    agents,
    reports: new Reports(agents),
    overrideWindow: (open) => overrideWindow(agents.register, open),
    orchestration: (enabled) => orchestration(agents.register, enabled),
  };
}
