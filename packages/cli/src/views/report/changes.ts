import type { RunRecord, Session } from '@errand/api';
import { excerpt } from './excerpt.ts';

export interface Changes {
  diffs: { title: string; patch: string }[];
  notes: string[];
}

export async function changesOf(_session: Session, { steps }: RunRecord, room: number): Promise<Changes> {
  const files = [...new Set(steps.flatMap(({ changedFiles }) => changedFiles))];
  return { diffs: [], notes: files.length > 0 ? [excerpt(`Changed ${files.join(', ')}`, room)] : [] };
}
