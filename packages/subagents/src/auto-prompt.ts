import type { Model, ModelContext, ModelOutcome } from '@errand/core';

const BRIEF = [
  'You write system prompts for autonomous agents that work on files with tools, unattended, and cannot ask questions.',
  'From the user\'s description of an agent, write its system prompt, addressed to it as "you": its role, how it goes about',
  'the work, what it must not do, and the form of its final answer. Be concrete. Reply with the prompt and nothing else.',
].join(' ');

/** Asks a model to write a system prompt from a description. */
export function askForPrompt(model: Model, description: string, context: ModelContext): Promise<ModelOutcome> {
  return model.reply(
    { system: BRIEF, messages: [{ role: 'user', content: [{ type: 'text', text: description }] }], tools: [] },
    context,
  );
}
