import { errorMessage, type Folders, sameName, wayFrom } from '@errand/core';
import { type Shipment, type Shipper, Transfer, transferRef } from '@errand/remote';
import { FailureError, type Merge, type StepEvent, stepEvents } from '@errand/runner';
import { changedPaths, commitOn, findCommit, isApplied, setRef } from '@errand/workspace';
import { type Isolation, landingRule } from '../isolation/isolation.ts';
import { branchOf, startRefOf } from '../isolation/layout.ts';
import { fromCwd } from '../isolation/paths.ts';
import { ancestorsOf, startingPoint } from '../isolation/starting-point.ts';

/** The step starts from a commit of the caller's, and its work lands on a branch here, as an isolated step's does. */
export function ownProject(isolation: Isolation): Shipper {
  const { source, setup, ending, base: chosen } = isolation;
  const { repository, root } = source;
  const transfer = new Transfer(repository, setup.env);
  return (step, context, log) => {
    let merge = log().findLast((event) => event.type === 'isolation')?.merge;
    const record = (next: Merge, changedFiles?: string[]): void => {
      merge = next;
      context.emit({ type: 'isolation', merge, ...(changedFiles && { changedFiles }) });
    };

    /** Earlier steps' work is flattened, since its history may hold a snapshot of uncommitted files. */
    async function firstBase(): Promise<string> {
      if (step.parent !== undefined && context.earlier.record(step.parent).changedFiles.length > 0)
        context.emit({
          type: 'warning',
          message: "A worker starts from the last commit, so the lead's changes stay behind.",
        });
      for (const { id, merge: own, changedFiles } of ancestorsOf(step, context)) {
        if (own || changedFiles.length === 0) continue;
        const message = `The step "${id}" changed your files in place, and uncommitted changes stay behind. To pass its work on, isolate it.`;
        context.emit({ type: 'warning', message });
      }
      const start = await startingPoint(isolation, step, context, 1);
      const committed = await findCommit(repository, startRefOf(context.runId, root, chosen?.name));
      const tree = (await repository.git(['rev-parse', `${start}^{tree}`])).trim();
      return commitOn(repository, committed, tree, 'The work of earlier steps');
    }

    async function newRound(): Promise<Merge> {
      const round = (merge?.round ?? 0) + 1;
      const base = merge?.commit ?? (await firstBase());
      const branch = branchOf(context.runId, step.id, round);
      await setRef(repository, branch, base);
      const state = { copy: null, isFinished: false, conflicts: [], withheld: [] };
      return { status: 'kept', repository: root, branch, base, commit: base, round, ...state };
    }

    return {
      folder: wayFrom(root, setup.cwd),
      async send(job) {
        const next = !merge || isApplied(repository, merge) ? await newRound() : merge;
        record({ ...next, status: 'kept', isFinished: false });
        await transfer.push(job, next.commit);
        return { files: { base: next.base, commit: next.commit } };
      },
      async keep(job, { commit }) {
        if (!merge || commit === merge.commit) return;
        await transfer.fetch(job, commit);
        await setRef(repository, merge.branch, commit);
        const paths = await changedPaths(repository, { base: merge.base, commit });
        const mayLand = await landingRule(isolation);
        const changed = fromCwd(root, setup.cwd, paths);
        record({ ...merge, commit, withheld: paths.filter((path) => !mayLand(path)) }, changed);
      },
      async close(job, isFinished) {
        if (merge && isFinished) {
          const status = ending === 'discard' ? 'discarded' : merge.commit === merge.base ? 'unchanged' : 'kept';
          record({ ...merge, status, isFinished });
        }
        await transfer
          .clear(job)
          .catch((error: unknown) => context.emit({ type: 'warning', message: errorMessage(error) }));
      },
    };
  };
}

type Saved = Awaited<ReturnType<Shipment['send']>>;

function lastSaved(log: Iterable<StepEvent>): Saved {
  const saved = [...log].filter((event) => event.type === 'job').findLast(({ files }) => files);
  return saved?.files && { files: saved.files, job: saved.job };
}

/** How to get a step's work from a worker's project, if it changed anything. */
export function whereabouts(project: string, log: Iterable<StepEvent>): string | undefined {
  const { files, job = '' } = lastSaved(log) ?? {};
  if (!files || files.commit === files.base) return undefined;
  const ref = transferRef(job, files.commit);
  return `The work is on the remote of "${project}". In a clone: git fetch origin ${ref} && git diff ${files.base} FETCH_HEAD, and to apply it: git merge FETCH_HEAD`;
}

/** There is no repository here to bring the work to, so it stays on the project's remote. */
export function workersProject(name: string, branch: string | undefined, folders: Folders): Shipper {
  return (step, context, log) => {
    /** The work of the steps that it needs. Nothing here can merge two lines of it. */
    function inherited(): Saved {
      const ancestors = ancestorsOf(step, context).flatMap((one) => {
        const saved = sameName(one.project ?? '', name) && lastSaved(stepEvents(folders, context.runId, one.id));
        return saved && saved.files.commit !== saved.files.base ? { ...one, saved } : [];
      });
      const last = ancestors.at(-1);
      if (!last) return undefined;
      const line = [last, ...ancestorsOf(last, context)].map(({ id }) => id);
      const carried = ancestors.filter(({ id }) => line.includes(id)).map(({ saved }) => saved.files.commit);
      const other = ancestors.find(({ saved }) => !carried.includes(saved.files.commit));
      if (!other) return last.saved;
      throw new FailureError({
        kind: 'conflict',
        message: `The steps "${other.id}" and "${last.id}" both changed "${name}", and their work can't be merged here. Let one need the other, or run the plan in a clone.`,
      });
    }

    return {
      folder: '',
      branch,
      send: async () => lastSaved(log()) ?? inherited(),
      keep: async () => {},
      async close() {
        const message = whereabouts(name, log());
        if (message) context.emit({ type: 'warning', message });
      },
    };
  };
}
