import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { writeFiles } from '../benchmark/write-files.ts';

export interface Stage {
  home: string;
  project: string;
}

/** Runs a check in a scratch home whose only errand file is one profile, on the model at this URL. */
export async function onStage(url: string, check: (stage: Stage) => Promise<void>): Promise<void> {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'errand-hosts-')));
  const stage = { home: join(folder, 'home'), project: join(folder, 'project') };
  const profile = { provider: 'openai-compatible', model: 'worker', ephemeralSettings: { 'base-url': `${url}/v1` } };
  writeFiles(stage.home, { '.config/errand/profiles/work.json': JSON.stringify({ version: 1, ...profile }) });
  writeFiles(stage.project, {});
  await check(stage).finally(() => rmSync(folder, { recursive: true, force: true }));
}
