import { join, relative } from 'node:path';
import {
  abortFailure,
  type Failure,
  FailureError,
  type Merge,
  type StepContext,
  type StepSummary,
} from '@errand/runner';
import {
  type Copy,
  captureCopy,
  changedPaths,
  copyAt,
  findCommit,
  folderIn,
  hasCopy,
  isApplied,
  removeCopy,
  setRef,
  settled,
  unmountLent,
} from '@errand/workspace';
import type { Workplace } from '../task/workbench.ts';
import { Briefer, type Seen } from './briefer.ts';
import { type Isolation, landingRule, mergeInto } from './isolation.ts';
import { branchOf, copyFolder } from './layout.ts';
import { removeLeftovers } from './leftovers.ts';
import { clearAway, prepare, reopen, willLend } from './making.ts';
import { fromCwd, fromRoot } from './paths.ts';
import { startingPoint } from './starting-point.ts';
import { briefing, conflictFailure, NO_IGNORED_FILES, WORK_PRUNED, withheldFailure } from './wording.ts';

/** One step's copy and branch. Each move is logged, and one that a kill cuts short can be made again. */
export class IsolatedStep {
  readonly #isolation: Isolation;
  readonly #step: StepSummary;
  readonly #context: StepContext;
  /** The working directory, from the tree's root. */
  readonly #subfolder: string;
  /** What its file tools wrote, which is work even where git ignores it. */
  readonly #written = new Set<string>();
  /** What it changed in each round. */
  readonly #changed = new Map<number, string[]>();
  #merge: Merge | undefined;
  readonly #briefer = new Briefer((activity) => this.emit(activity));

  constructor(isolation: Isolation, step: StepSummary, context: StepContext) {
    this.#isolation = isolation;
    this.#step = step;
    this.#context = context;
    this.#subfolder = relative(isolation.source.repository.root, isolation.setup.cwd);
    for (const event of context.history) this.#see(event);
  }

  readonly emit: StepContext['emit'] = (activity) => {
    if (activity.type === 'turn_start') this.#briefer.beginTurn();
    this.#context.emit(activity);
    this.#see(activity);
  };

  #see(event: Seen): void {
    this.#briefer.see(event);
    if (event.type === 'tool_end') for (const file of event.changedFiles) this.#written.add(file);
    if (event.type !== 'isolation') return;
    this.#merge = event.merge;
    if (event.changedFiles) this.#changed.set(event.merge.round, event.changedFiles);
  }

  get isFinished(): boolean {
    return this.#merge?.isFinished === true;
  }

  get #state(): Merge {
    return this.#merge as Merge;
  }

  get #copy(): Copy {
    const { folders, source } = this.#isolation;
    return copyAt(source.repository, copyFolder(folders, this.#context.runId, this.#step.id), this.#state.base);
  }

  #log(change: Partial<Merge>, changedFiles?: string[]): void {
    this.emit({ type: 'isolation', merge: { ...this.#state, ...change }, ...(changedFiles && { changedFiles }) });
  }

  whereabouts(): string {
    if (!this.#merge || this.#merge.status === 'preparing') return '';
    return ` The work is kept ${this.#merge.copy ? `in ${this.#copy.root}` : `on ${this.#merge.branch}`}.`;
  }

  /** Makes the copy, unless an earlier attempt left it. Its files may still be on their way. */
  async enter(isMidTurn: boolean): Promise<Workplace> {
    this.#briefer.isMidTurn = isMidTurn;
    const { source, preparation } = this.#isolation;
    const { repository } = source;
    const last = this.#merge;
    const isSpent =
      !last ||
      ['merged', 'unchanged', 'discarded'].includes(last.status) ||
      (last.status !== 'working' && (await settled(source, async () => isApplied(repository, last))));
    if (!isSpent && last.status !== 'preparing' && last.copy !== null && hasCopy(this.#copy)) {
      await reopen(this.#copy, this.#context);
      removeLeftovers(folderIn(this.#copy, this.#subfolder), this.#context.history);
      this.#begin();
      return this.#place;
    }

    const isLost = !isSpent && !(await findCommit(repository, last.branch));
    const wasPruned = isLost && last.status !== 'preparing';
    if (wasPruned) {
      this.#log({ status: 'dropped', copy: null }, this.#changed.get(last.round - 1) ?? []);
      this.emit({ type: 'warning', message: `The work on ${last.branch} was pruned, so the step is without it.` });
    }
    if (isSpent || isLost) await this.#startRound();
    else this.#log({ status: 'preparing', isFinished: false, copy: this.#copy.state });

    const start = this.#state;
    const brief = (prepared: string): void => {
      const told = briefing(this.#isolation, start, prepared);
      this.#briefer.brief(wasPruned ? `${told} ${WORK_PRUNED}` : told);
    };
    if (preparation.command) {
      await this.#fill(this.#context.signal, brief);
      return this.#place;
    }
    // With no set-up to report, the model needn't wait for the files.
    const isLending = willLend(this.#isolation, this.#copy);
    brief(isLending ? '' : NO_IGNORED_FILES);
    const needless = new AbortController();
    const filled = this.#fill(AbortSignal.any([this.#context.signal, needless.signal]), (prepared) => {
      if (isLending && prepared) this.#briefer.tell(prepared);
    });
    return { ...this.#place, filled, abandon: (failure) => needless.abort(new FailureError(failure)) };
  }

  get #place(): Workplace {
    const copy = this.#copy;
    return { cwd: join(copy.root, this.#subfolder), copy };
  }

  #begin(): void {
    folderIn(this.#copy, this.#subfolder);
    this.#log({ status: 'working', isFinished: false, conflicts: [] });
  }

  async #startRound(): Promise<void> {
    const { folders, source } = this.#isolation;
    const { runId } = this.#context;
    const round = (this.#merge?.round ?? 0) + 1;
    const base = await startingPoint(this.#isolation, this.#step, this.#context, round);
    const branch = branchOf(runId, this.#step.id, round);
    await setRef(source.repository, branch, base);
    const merge: Merge = {
      status: 'preparing',
      repository: source.repository.root,
      branch,
      base,
      commit: base,
      copy: copyFolder(folders, runId, this.#step.id),
      isFinished: false,
      conflicts: [],
      withheld: [],
      round,
    };
    this.emit({ type: 'isolation', merge });
  }

  /** Gives the copy its files, and `tell` what the agent should know of them. */
  async #fill(signal: AbortSignal, tell: (prepared: string) => void): Promise<void> {
    const { source } = this.#isolation;
    const { base, commit, branch } = this.#state;
    try {
      const { told, isClean } = await prepare(this.#isolation, this.#copy, commit, { ...this.#context, signal });
      signal.throwIfAborted();
      // What the preparation changes is no part of the work, so it joins the base.
      if (commit === base && !isClean) {
        const ready = await captureCopy(this.#copy, [], 'Set-up');
        if (ready !== commit) await setRef(source.repository, branch, ready);
        this.#log({ base: ready, commit: ready });
      }
      tell(told);
      this.#begin();
    } catch (error) {
      // Half a copy is never used, and it may have taken the room that the model's reply needs on the disk.
      await removeCopy(this.#copy.state).then(
        () => this.#log({ copy: null }),
        () => {},
      );
      throw signal.aborted ? new FailureError(abortFailure(signal)) : error;
    }
  }

  /** A copy that is kept holds no mounts while it waits. */
  async leave(): Promise<void> {
    if (this.#merge?.copy) await unmountLent(this.#merge.copy);
  }

  /** Puts what is in the copy on the branch. */
  async save(isFinished: boolean): Promise<void> {
    const copy = this.#copy;
    const { repository, root } = copy;
    const { base, branch } = this.#state;
    if (this.#isolation.ending === 'discard') {
      if (isFinished) this.#log({ status: 'discarded', isFinished }, []);
      return;
    }
    const cwd = join(root, this.#subfolder);
    const message = `The work of ${this.#step.agent} in step ${this.#step.id}`;
    const commit = await captureCopy(copy, fromRoot(root, cwd, this.#written), message);
    await setRef(repository, branch, commit);
    const paths = await changedPaths(repository, { base, commit });
    const mayLand = await landingRule(this.#isolation);
    const earlier = this.#changed.get(this.#state.round - 1) ?? [];
    this.#log(
      {
        status: isFinished && paths.length === 0 ? 'unchanged' : 'kept',
        commit,
        isFinished,
        withheld: paths.filter((path) => !mayLand(path)),
      },
      [...new Set([...earlier, ...fromCwd(root, cwd, paths)])],
    );
  }

  /** Ends a step whose agent has succeeded and whose work is saved. */
  async land(): Promise<{ failure: Failure | null }> {
    const { source, ending } = this.#isolation;
    const { runId, signal } = this.#context;
    const { status, withheld, copy } = this.#state;
    let failure: Failure | null = null;
    let change: Partial<Merge> = {};
    if (ending === 'merge' && (status === 'kept' || status === 'conflict')) {
      if (signal.aborted) return { failure: abortFailure(signal) };
      if (withheld.length > 0 && !isApplied(source.repository, this.#state)) {
        failure = withheldFailure(runId, this.#step.id, this.#state);
      } else {
        const conflicts = await mergeInto(this.#isolation, this.#state);
        change = { status: conflicts.length > 0 ? 'conflict' : 'merged', conflicts };
        if (conflicts.length > 0) failure = conflictFailure(runId, this.#step.id, this.#state.branch, conflicts);
      }
    }
    // Logged first: a copy that is half removed must never be taken for the work.
    if (copy !== null || change.status) this.#log({ ...change, copy: null });
    await clearAway(this.#isolation, this.#copy).catch((error: Error) =>
      this.emit({ type: 'warning', message: error.message }),
    );
    return { failure };
  }
}
