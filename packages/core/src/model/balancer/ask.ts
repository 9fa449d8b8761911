import { Draft } from '../cost/draft.ts';
import type { Tariff } from '../cost/tariff.ts';
import type { ModelContext, ModelRequest, Ticket, Usage } from '../model.ts';
import type { Attempt } from '../route.ts';
import type { Lane } from './lane.ts';

/** Makes one attempt that has been let through, and counts what it used. */
export async function ask(
  { route, monitor }: Lane,
  request: ModelRequest,
  context: ModelContext,
  tariff: Tariff | undefined,
  ticket: Ticket | undefined,
): Promise<{ attempt: Attempt; usage: Usage | undefined }> {
  const askedAt = Date.now();
  monitor.asking();
  const room = ticket?.room;
  const draft = ticket && new Draft(ticket);
  const sent = await route.ask({ ...request, replyRoom: room?.tokens, draft }, context);
  const attempt = (sent.type === 'failure' && draft?.cutReply(route.backend)) || sent;
  if (attempt.type === 'reply') monitor.answered(askedAt, attempt.reply.usage);
  const usage = tariff?.usageOf(request, attempt, draft?.tokens ?? 0);
  if (usage) context.notify({ type: 'usage', backend: route.backend, usage });
  if (attempt.type !== 'reply' || !usage) return { attempt, usage };
  const isCut = room && attempt.reply.stop === 'length' && usage.outputTokens >= room.tokens;
  return { attempt: { ...attempt, reply: { ...(isCut && { cutBy: room.failure }), ...attempt.reply, usage } }, usage };
}
