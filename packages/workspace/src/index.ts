export { applyWork, isApplied, settled } from './apply.ts';
export { captureCopy } from './capture.ts';
export {
  type Copy,
  copyAt,
  folderIn,
  hasCopy,
  makeCopy,
  removeCopy,
} from './copy.ts';
export { ignoredIn, staysIgnored } from './ignored.ts';
export { fuseFor, lend, mountLent, unmountLent } from './lending.ts';
export { changedPaths, type Landing, mergeWork, patchOf, type Work } from './merge.ts';
export {
  commitOn,
  dropReceipts,
  dropRefs,
  findCommit,
  listRefs,
  openRepository,
  type Repository,
  setRef,
} from './repository.ts';
export { holdsSnapshot, snapshot } from './snapshot.ts';
export { leaveAsSpare, makeFromSpare, pruneSpares } from './spares.ts';
export { checkoutOf, type Tree } from './tree.ts';
