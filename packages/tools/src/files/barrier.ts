import { join } from 'node:path';
import { decide } from '../policy/decide.ts';
import { hiddenListOf } from '../secrets/hidden.ts';
import type { ToolSetup } from '../setup.ts';
import { Classifier } from './confine.ts';

/** Why a real path that a checkout's file names may not be read for an agent, or be made its working directory. */
export async function barrierTo(setup: ToolSetup, path: string, use: 'read' | 'work'): Promise<string | undefined> {
  await hiddenListOf(setup).prepareForChanges();
  const classifier = new Classifier(setup);
  if (use === 'work') {
    // Nothing above a working directory is guarded, so one inside a guarded folder would open it.
    const { zone } = classifier.standingOf(join(path, 'file'), 'change');
    return zone === 'protected' || zone === 'hidden' ? `it is ${zone}` : undefined;
  }
  // An agent with no tool that reads may still be given a file.
  const rules = setup.policy.map((layer) => ({
    ...layer,
    only: undefined,
    deny: layer.deny.filter((rule) => rule.pattern),
  }));
  const verdict = decide(rules, { kind: 'path', tool: 'read', ...classifier.standingOf(path, 'read') });
  return verdict.decision === 'deny' ? verdict.reason : undefined;
}
