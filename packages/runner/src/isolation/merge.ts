/**
 * - `preparing`, `working`: the step has a copy, which may hold more than the branch does.
 * - `kept`, `conflict`: the work is on the branch, and not in the tree.
 * - `merged`, `unchanged`, `discarded`: nothing is left to merge.
 * - `dropped`: the user has pruned it.
 */
type MergeStatus = 'preparing' | 'working' | 'kept' | 'conflict' | 'merged' | 'unchanged' | 'discarded' | 'dropped';

/** Where an isolated step's work is. Paths within the tree are relative to its root. */
export interface Merge {
  status: MergeStatus;
  /** The root of the user's checkout. */
  repository: string;
  branch: string;
  /** The work is the difference between these two commits. */
  base: string;
  commit: string;
  /** The folder of its copy, while it has one. */
  copy: string | null;
  /** Whether the agent had succeeded, so that only the merge can be left to do. */
  isFinished: boolean;
  conflicts: string[];
  /** The changed paths that the step wasn't allowed to change. They never leave the branch. */
  withheld: string[];
  /** Each follow-up after a merge starts a new round, on a branch of its own. */
  round: number;
}

/** Whether changes wait on the branch, with no merge tried yet. */
export const hasKeptWork = (merge: Merge | null): merge is Merge =>
  merge?.status === 'kept' && merge.commit !== merge.base;
