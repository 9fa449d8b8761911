import { type Message, type Model, textOf } from '@errand/core';
import { defineTool, type Tool, ToolError } from '@errand/tools';
import { clip, entriesOf } from '../context/as-text.ts';
import type { Conversation } from '../conversation.ts';
import { answerFailure } from '../loop.ts';
import type { StepContext } from '../step.ts';
import { schemas } from './schemas.ts';
import { validators } from './validators.ts';

const BRIEF =
  'You advise an agent that is in the middle of a task. From its instructions and its conversation so far, tell it concisely what to do next, and what it has missed or got wrong. You have no tools.';
const LONGEST_ENTRY = 4000;
/** About 60,000 tokens. */
const LONGEST_CONVERSATION = 200_000;

/** A long conversation loses its middle, and keeps the task and the latest turns. */
function digest(messages: readonly Message[], longest: number): string {
  const entries = messages.flatMap((message) =>
    entriesOf(message).map((entry) => (message.role === 'user' ? entry : clip(entry, LONGEST_ENTRY))),
  );
  return clip(entries.join('\n\n'), longest, 1 / 4);
}

/** One call, with no tools, to a stronger model. Its tokens count against the run's budget. */
export function advisorTool(
  model: Model,
  uses: number,
  system: string,
  conversation: Conversation,
  { claim, meter, emit }: StepContext,
): Tool {
  return defineTool({
    description: `Ask a stronger model for advice. It sees this conversation. A run has ${uses} uses.`,
    parameters: schemas.advisorArgs,
    validate: validators.advisorArgs,
    readOnly: true,
    async run({ question = 'What should I do next?' }, { signal }) {
      if (!claim('advisor', uses)) throw new ToolError('The advisor has been used up for this run. Go on without it.');
      const longest = Math.min(LONGEST_CONVERSATION, 2 * ((await model.window()) ?? LONGEST_CONVERSATION));
      const text = `Its instructions:\n${system}\n\nIts conversation:\n${digest(conversation.messages, longest)}\n\nIts question: ${question}`;
      const outcome = await model.reply(
        { system: BRIEF, messages: [{ role: 'user', content: [{ type: 'text', text }] }], tools: [] },
        { signal, meter, notify: emit },
      );
      const advice = outcome.type === 'reply' ? textOf(outcome.reply.message).trim() : '';
      if (advice === '')
        throw new ToolError(`The advisor gave no advice. ${answerFailure(outcome, signal)?.message ?? ''}`);
      return { text: advice };
    },
  });
}
