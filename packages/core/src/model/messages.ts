/** The provider-neutral transcript. It is stored in run logs, so a change here is a change of format. */

export type Content = { type: 'text'; text: string } | { type: 'image'; mediaType: string /** base64 */; data: string };

export interface UserMessage {
  role: 'user';
  content: Content[];
  /** Set on what errand itself tells the agent, such as a reminder of the turn limit. */
  from?: 'errand';
}

export interface ToolCall {
  type: 'call';
  /** Unique within the transcript. */
  id: string;
  name: string;
  /** As the model wrote it, so not always JSON. */
  arguments: string;
}

export type ReplyPart = ({ type: 'text'; text: string } | { type: 'reasoning'; text: string } | ToolCall) & {
  /** Signatures and the like, which go back to the backend that made them and to no other. */
  opaque?: Record<string, unknown>;
};

export interface AssistantMessage {
  role: 'assistant';
  content: ReplyPart[];
  /** Identifies the backend that replied. */
  origin: string;
}

/** The result of one call. Results follow their reply in the order of its calls. */
export interface ToolMessage {
  role: 'tool';
  callId: string;
  name: string;
  content: Content[];
  isError: boolean;
}

export type Message = UserMessage | AssistantMessage | ToolMessage;

export function textOf(message: Message): string {
  return message.content.map((part) => (part.type === 'text' ? part.text : '')).join('');
}

export function callsOf(message: AssistantMessage): ToolCall[] {
  return message.content.filter((part) => part.type === 'call');
}
