import type { ContentBlock } from '@agentclientprotocol/sdk/unstable';
import { type Content, callsOf, type Message, textOf } from '@errand/core';

export function blockOf(part: Content): ContentBlock {
  return part.type === 'text' ? part : { type: 'image', mimeType: part.mediaType, data: part.data };
}

function told(message: Message): string {
  if (message.role === 'user') return `Message:\n${textOf(message)}`;
  if (message.role === 'tool')
    return `${message.isError ? 'Error' : 'Result'} of your call to ${message.name}:\n${textOf(message)}`;
  const calls = callsOf(message).map((call) => `You called ${call.name}: ${call.arguments}`);
  return [...(textOf(message) ? [`You said:\n${textOf(message)}`] : []), ...calls].join('\n');
}

/** What the agent hasn't heard. The text is one block with a label, so that none of it passes for a slash command. */
export function promptOf(messages: readonly Message[], instructions?: string): ContentBlock[] {
  const images = messages.flatMap((message) =>
    message.role === 'user' ? message.content.filter(({ type }) => type === 'image') : [],
  );
  const sections = [...(instructions ? [`Your instructions:\n${instructions}`] : []), ...messages.map(told)];
  return [...images.map(blockOf), { type: 'text', text: sections.join('\n\n') }];
}
