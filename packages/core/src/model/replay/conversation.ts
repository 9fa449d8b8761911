import type { ModelContext } from '../model.ts';
import { difference } from './departure.ts';
import type { Position } from './position.ts';
import type { Conversation } from './recording.ts';

/** Gives the conversation to play, or says why there is none. */
type Finder = (position: Position, speaker: ModelContext['speaker']) => Conversation | string;

/** A step's id only breaks ties, so that a plan still plays when its steps are reordered. */
export function conversationFinder(conversations: readonly Conversation[]): Finder {
  const byGoal = new Map<string | undefined, Conversation[]>();
  for (const conversation of conversations) {
    if (!byGoal.get(conversation.goal)?.push(conversation)) byGoal.set(conversation.goal, [conversation]);
  }
  return ({ goal, turn }, speaker) => {
    const isOwnStep = ({ step }: Conversation): boolean => step !== undefined && step === speaker?.step;
    const alike = byGoal.get(goal) ?? [];
    const own = alike.filter(({ agent, after = 0 }) => after <= turn && (!agent || agent === speaker?.agent));
    const found = own.find(isOwnStep) ?? own.find(({ agent }) => agent) ?? own[0] ?? byGoal.get(undefined)?.[0];
    if (found) return found;
    if (alike[0]?.after) return 'this goal was recorded in a fork of an earlier conversation';
    if (alike[0]) return `this goal was recorded for the subagent ${JSON.stringify(alike[0].agent)}`;
    return `the goal ${difference((conversations.find(isOwnStep) ?? conversations[0])?.goal ?? '', goal)}`;
  };
}
