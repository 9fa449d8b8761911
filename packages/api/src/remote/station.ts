import { existsSync, realpathSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { makeTempFolder, narrowestMode, storeAt, UsageError } from '@errand/core';
import { type Code, type Files, type Job, type Station, Transfer } from '@errand/remote';
import { withStandingLimits } from '@errand/runner';
import { captureCopy, copyAt, folderIn, makeCopy, type Repository, removeCopy } from '@errand/workspace';
import { copyFolder } from '../isolation/layout.ts';
import { fromRoot } from '../isolation/paths.ts';
import type { Session } from '../session.ts';
import { kitFor } from '../task/kit.ts';
import { learnSecrets } from '../task/known-secrets.ts';
import type { Scene } from '../task/scene.ts';
import type { Workplace } from '../task/workbench.ts';
import { type Ceiling, ceilingMode, JOB, underCeiling } from './ceiling.ts';

/** What a worker was started with. A job can choose among these, and name nothing else. */
export interface Premises {
  session: Session;
  ceiling: Ceiling;
  projects: ReadonlyMap<string, Repository>;
  sceneAt(folder: string | undefined): Promise<Scene>;
}

interface Site extends Pick<Station, 'save' | 'close'> {
  scene: Scene;
  root: string;
  place: Workplace;
}

export async function openStation(
  premises: Premises,
  id: string,
  job: Job,
  saved: Files | undefined,
): Promise<Station> {
  const { ceiling } = premises;
  const site = job.code ? await inProject(premises, id, job.code, saved) : await inEmptyFolder(premises);
  try {
    const { store, session, settings, inForce, redactor } = site.scene;
    // A worker lasts for days, and keys are changed meanwhile.
    const keyFiles = await learnSecrets(store, session.env, settings, inForce.services, redactor);
    const { scene, request } = underCeiling(job.terms, ceiling, { ...site.scene, keyFiles }, site.root);
    const kit = await kitFor(scene, request);
    const executor = kit.executorFrom(site.place);
    return {
      summary: { ...kit.summary, id: job.step, name: '', task: '', needs: [] },
      executor(step, conversation, context) {
        const meter = withStandingLimits(context.meter, scene.store.folders, step.standingLimits);
        return executor(step, conversation, { ...context, meter });
      },
      // With the caller's leave a step can do all that `workspace` can, so a lower ceiling takes none.
      mayAsk: narrowestMode('workspace', ceilingMode(ceiling, site.scene)) === 'workspace',
      save: site.save,
      close: site.close,
    };
  } catch (error) {
    await site.close();
    if (!(error instanceof UsageError && error.message.startsWith(`${JOB} comes from`))) throw error;
    throw new UsageError('The check is a command that the agent may not run here. Allow it on both sides.');
  }
}

async function inEmptyFolder({ sceneAt }: Premises): Promise<Site> {
  const scene = await sceneAt(undefined);
  const cwd = realpathSync(makeTempFolder('errand-job-'));
  return {
    scene: { ...scene, cwd, store: { ...scene.store, cwd, instructions: async () => [] } },
    root: cwd,
    place: { cwd, isThrowaway: true },
    close: () => removeCopy(cwd),
  };
}

let copies = 0;

/** The worker's checkout gives the settings and the git objects. Its files are neither read nor changed. */
async function inProject(premises: Premises, id: string, code: Code, saved: Files | undefined): Promise<Site> {
  const { session, projects, sceneAt } = premises;
  const repository = projects.get(code.project);
  if (!repository) throw new UsageError('The job names a project that this worker was not started with.');
  const { root } = repository;
  const inCheckout = resolve(root, code.folder);
  if (!existsSync(inCheckout) || realpathSync(inCheckout) !== inCheckout || code.folder.split('/').includes('.git'))
    throw new UsageError(`Its checkout has no folder "${code.folder}". Update it, or start from the project's root.`);

  const transfer = new Transfer(repository, session.env);
  const given = saved ?? code.files;
  if (given) await transfer.fetch(saved ? id : (code.job ?? id), given.commit);
  const start = given?.commit ?? (await transfer.fetchBranch(code.branch));
  const scene = await sceneAt(inCheckout);
  const copy = copyAt(repository, copyFolder(scene.store.folders, `job-${id}`, `${process.pid}-${copies++}`), start);
  const close = (): Promise<void> => removeCopy(copy.state);
  try {
    await makeCopy(copy, start);
    const cwd = folderIn(copy, relative(root, inCheckout));
    let pushed = saved?.commit ?? (code.job ? undefined : code.files?.commit);
    return {
      scene: { ...scene, store: { ...scene.store, instructions: storeAt(scene.store, cwd).instructions } },
      root,
      place: { cwd, copy },
      close,
      async save(written) {
        const commit = await captureCopy(copy, fromRoot(copy.root, cwd, written), 'The work of a step');
        if (commit !== pushed) await transfer.push(id, commit);
        pushed = commit;
        return { base: given?.base ?? start, commit };
      },
    };
  } catch (error) {
    await close();
    throw error;
  }
}
