import type { Session } from '@errand/api';
import { gather } from './gather.ts';
import { MARKDOWN_ROOM, markdown } from './markdown.ts';
import { PAGE_ROOM, page } from './page.ts';

export async function runReport(
  session: Session,
  id: string,
  format: 'html' | 'markdown',
): Promise<{ runId: string; text: string }> {
  const [room, render] = format === 'html' ? [PAGE_ROOM, page] : [MARKDOWN_ROOM, markdown];
  const report = await gather(session, id, room);
  return { runId: report.record.runId, text: render(report) };
}
