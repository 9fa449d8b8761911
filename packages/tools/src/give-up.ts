import { schemas } from './schemas.ts';
import { defineTool, type Tool } from './tool.ts';
import { validators } from './validators.ts';

export const giveUp: Tool = defineTool({
  description: "End the task as failed, when you can't do it.",
  parameters: schemas.giveUpArgs,
  validate: validators.giveUpArgs,
  readOnly: false,
  run: ({ reason }) => ({
    text: 'The task has ended as failed.',
    ending: { type: 'gave_up', reason: reason.trim() || 'No reason was given.' },
  }),
});
