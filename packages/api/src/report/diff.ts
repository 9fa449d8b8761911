import type { RunRecord } from '@errand/runner';
import type { Session } from '../session.ts';

export async function reportDiff(
  session: Session,
  record: RunRecord,
): Promise<{ patch: string; note?: string | undefined }> {
  return (await import('../undo/in-place-diff.ts')).inPlaceDiff(session, record);
}
