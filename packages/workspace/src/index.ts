export { applyWork, isApplied, type Landing, settled } from './apply.ts';
export { type Copy, captureCopy, copyAt, folderIn, hasCopy, makeCopy, removeCopy } from './copy.ts';
export { changedPaths, mergeWork, patchOf, type Work, without } from './merge.ts';
export { lendIgnored, mountOverlays, unmountOverlays } from './overlay.ts';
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
export { checkoutOf, holdsSnapshot, snapshot, type Tree } from './tree.ts';
