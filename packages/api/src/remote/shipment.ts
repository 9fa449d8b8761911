import { join, relative, sep } from 'node:path';
import { errorMessage } from '@errand/core';
import { type Shipment, Transfer, transferRef } from '@errand/remote';
import type { Merge, StepContext, StepEvent, StepSummary } from '@errand/runner';
import { changedPaths, commitOn, findCommit, isApplied, setRef } from '@errand/workspace';
import { type Isolation, landingRule } from '../isolation/isolation.ts';
import { branchOf, startRefOf } from '../isolation/layout.ts';
import { startingPoint } from '../isolation/starting-point.ts';

type Shipper = (step: StepSummary, context: StepContext, log: () => StepEvent[]) => Shipment;

const slashed = (path: string): string => path.replaceAll(sep, '/');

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
      folder: slashed(relative(root, setup.cwd)),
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
        const changed = paths.map((path) => slashed(relative(setup.cwd, join(root, path))));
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

/** There is no repository here to bring the work to, so it stays on the project's remote. */
export function workersProject(name: string): Shipper {
  return (_, context, log) => {
    const latest = (): Awaited<ReturnType<Shipment['send']>> => {
      const saved = log()
        .filter((event) => event.type === 'job')
        .findLast(({ files }) => files);
      return saved?.files && { files: saved.files, job: saved.job };
    };
    return {
      folder: '',
      send: async () => latest(),
      keep: async () => {},
      async close() {
        const { files, job = '' } = latest() ?? {};
        if (!files || files.commit === files.base) return;
        const message = `The work is on the remote of "${name}". In a clone: git fetch origin ${transferRef(job, files.commit)}`;
        context.emit({ type: 'warning', message });
      },
    };
  };
}
