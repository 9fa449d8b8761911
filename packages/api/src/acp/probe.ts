import { askOnce, type Lending, type OwnTools } from '@errand/acp';
import type { Member } from '@errand/core';
import type { Failure } from '@errand/runner';
import { Redactor } from '@errand/tools';
import type { Session } from '../session.ts';
import { emptyFolder, programOf } from './program.ts';

const SYSTEM = 'This is a connection test.';

/** Asks the agent one question, in an empty folder and with nothing to work with. */
export async function probeAgent(session: Session, member: Member, signal: AbortSignal): Promise<Failure | null> {
  const redactor = new Redactor();
  // Any of these may be the agent's key, and an error may quote it.
  redactor.add(...Object.values(session.env).filter((value) => !value?.startsWith('/')));
  const program = await programOf(member, session, redactor);
  const refuse = (): Promise<never> => Promise.reject(new Error(SYSTEM));
  const tools: Lending | OwnTools = program.lending
    ? { type: 'lent', toolbox: { declarations: [], async *run() {} }, meta: program.lending.meta(SYSTEM) }
    : { type: 'own', guard: () => ({ permit: refuse, read: refuse, write: refuse }) };
  const agent = { ...program, cwd: emptyFolder(session), system: SYSTEM, tools, loopThreshold: undefined };
  return askOnce(agent, { profile: member.name, provider: member.provider, model: member.model }, signal);
}
