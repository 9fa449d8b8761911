import { boundProfile, without, withStoreLock } from '@errand/core';
import { briefRemarks, SUBAGENTS, type Subagent } from '@errand/subagents';
import type { Session } from '../session.ts';
import type { LoadedAgent } from './catalogue.ts';
import { agentsGiven } from './given.ts';
import { admitter, confirmGrants, failure, type Imported, stamped } from './newcomers.ts';

/** Stores a file, or a folder of them. One that is broken fails alone. */
export async function importAgents(
  session: Session,
  path: string,
  typedProfile: string | undefined,
): Promise<Imported[]> {
  const { store } = session;
  const profile = typedProfile === undefined ? undefined : (await boundProfile(store, typedProfile, 'user')).name;
  const results: Imported[] = [];
  const good: LoadedAgent[] = [];
  for (const agent of await agentsGiven(store, [path])) {
    const about = { kind: 'subagent', from: agent.path };
    if ('error' in agent) results.push({ ...about, status: 'failed', reason: agent.error });
    else if (agent.disabled) results.push({ ...about, status: 'skipped', reason: `${agent.path} is disabled.` });
    else good.push(agent);
  }
  for (const remark of good.flatMap((agent) => briefRemarks(agent, agent.path))) session.warn(remark);
  await confirmGrants(session, good);
  await withStoreLock(store.folders, async () => {
    const admit = await admitter(store, SUBAGENTS);
    for (const { path: from, name, value } of good) {
      const bound = profile === undefined ? value : ({ ...without(value, ['model']), profile } as Subagent);
      results.push(
        await admit(from, name, (free) => stamped(free, bound)).catch((error) => failure('subagent', from, error)),
      );
    }
  });
  return results;
}
