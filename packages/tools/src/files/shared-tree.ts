import { ToolError } from '../tool.ts';
import type { Place } from './confine.ts';
import { entryAt } from './links.ts';
import { undoFolder } from './undo-log.ts';
import { type Intent, UndoRecorder } from './undo-recorder.ts';

/** Linux stamps files from a clock that may be one tick behind. */
const TICK_MS = 10;

/** When a command ran. What it changed can be told only from the times on the files. */
interface Span {
  start: number;
  end: number;
}

/** Rounded up, since the times on files are finer. */
const now = (): number => Date.now() + 1;

const isDuring = (spans: readonly Span[], time: number): boolean =>
  spans.some(({ start, end }) => start - TICK_MS <= time && time <= end);

/** The files that one run's steps change in place. */
export class SharedTree {
  readonly steps = new Set<TreeStep>();
  readonly commands: Span[] = [];
  #recorder: UndoRecorder | undefined;

  /** `firstStarted` is for a step that is being resumed. */
  join(runFolder: string, id: string, firstStarted?: number): TreeStep {
    this.#recorder ??= new UndoRecorder(undoFolder(runFolder), (time) => isDuring(this.commands, time));
    return new TreeStep(this, this.#recorder, id, firstStarted);
  }
}

/** What one step knows of the tree, which keeps it from overwriting what it hasn't seen. */
export class TreeStep {
  readonly #tree: SharedTree;
  readonly #recorder: UndoRecorder;
  readonly #id: string;
  readonly #started = now();
  readonly #seenAt = new Map<string, number>();
  /** The paths that other steps have changed since this one saw them. */
  readonly #stale = new Set<string>();
  readonly #ownCommands: Span[] = [];
  readonly #otherCommands: Span[];

  constructor(tree: SharedTree, recorder: UndoRecorder, id: string, firstStarted: number | undefined) {
    this.#tree = tree;
    this.#recorder = recorder;
    this.#id = id;
    this.#otherCommands = [...tree.steps].flatMap((step) => step.#ownCommands.filter(({ end }) => end === Infinity));
    tree.steps.add(this);
    if (firstStarted === undefined) return;
    for (const { path, step, at } of recorder.latest.values())
      if (step !== id && at > firstStarted) this.#stale.add(path);
  }

  leave(): void {
    this.#tree.steps.delete(this);
  }

  /** To find that a file is gone is to see it too. */
  see(path: string): void {
    this.#stale.delete(path);
    // A running command could change the file within this tick, so the file's own time is the safer mark.
    const isBusy = this.#otherCommands.some(({ end }) => end === Infinity);
    this.#seenAt.set(path, (isBusy && entryAt(path)?.ctimeMs) || now());
  }

  /** For a change that would destroy what the file holds. */
  requireSeen({ path, name }: Place): void {
    if (!this.#isStale(path)) return;
    const since = this.#seenAt.has(path) ? 'you last saw it' : 'you started';
    throw new ToolError(`Another step has changed ${name} since ${since}. Read it again, and then redo your change.`);
  }

  change(intent: Intent, make: () => void): void {
    const pairs = intent.type === 'move' ? intent.pairs : [[intent.path, intent.path] as const];
    // An edit or a move keeps another step's work without showing it, so the file stays unseen.
    const unseen = pairs.filter(([from]) => this.#isStale(from));
    this.#recorder.record(this.#id, intent, make);
    for (const path of new Set(pairs.flat())) {
      for (const step of this.#tree.steps) step.#stale.add(path);
      this.see(path);
    }
    for (const [, to] of unseen) this.#stale.add(to);
  }

  /** Runs something that may change files without saying which. */
  async duringCommand<T>(work: () => T | Promise<T>): Promise<T> {
    const span = { start: Date.now(), end: Infinity };
    this.#tree.commands.push(span);
    for (const step of this.#tree.steps) (step === this ? step.#ownCommands : step.#otherCommands).push(span);
    try {
      return await work();
    } finally {
      span.end = now();
    }
  }

  #isStale(path: string): boolean {
    if (this.#stale.has(path)) return true;
    const changed = this.#otherCommands.length > 0 ? entryAt(path)?.ctimeMs : undefined;
    if (changed === undefined || changed <= (this.#seenAt.get(path) ?? this.#started)) return false;
    return isDuring(this.#otherCommands, changed) && !isDuring(this.#ownCommands, changed);
  }
}
