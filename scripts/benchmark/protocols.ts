export interface ToolCall {
  name: string;
  /** Responses only. */
  namespace?: string;
  args: object;
}

/** A model's reply: an answer, or a tool call. */
export type Reply = string | ToolCall;

type Event = { type: string; [field: string]: unknown };

const data = (payload: object): string => `data: ${JSON.stringify(payload)}\n\n`;
const named = (events: Event[]): string => events.map((event) => `event: ${event.type}\n${data(event)}`).join('');

function chat(reply: Reply, id: number): string {
  const chunk = (fields: object): string =>
    data({ id: `chat_${id}`, object: 'chat.completion.chunk', created: 1, model: 'mock-model', ...fields });
  const call = ({ name, args }: ToolCall): object => ({
    tool_calls: [{ index: 0, id: `call_${id}`, type: 'function', function: { name, arguments: JSON.stringify(args) } }],
  });
  const isAnswer = typeof reply === 'string';
  return [
    chunk({ choices: [{ index: 0, delta: { role: 'assistant', ...(isAnswer ? { content: reply } : call(reply)) } }] }),
    chunk({ choices: [{ index: 0, delta: {}, finish_reason: isAnswer ? 'stop' : 'tool_calls' }] }),
    chunk({ choices: [], usage: { prompt_tokens: 10, completion_tokens: 5, total_tokens: 15 } }),
    'data: [DONE]\n\n',
  ].join('');
}

function messages(reply: Reply, id: number): string {
  const usage = { input_tokens: 10, output_tokens: 5 };
  const [block, delta, stop] =
    typeof reply === 'string'
      ? [{ type: 'text', text: '' }, { type: 'text_delta', text: reply }, 'end_turn']
      : [
          { type: 'tool_use', id: `toolu_${id}`, name: reply.name, input: {} },
          { type: 'input_json_delta', partial_json: JSON.stringify(reply.args) },
          'tool_use',
        ];
  const message = { id: `msg_${id}`, type: 'message', role: 'assistant', model: 'mock-model', content: [], usage };
  return named([
    { type: 'message_start', message },
    { type: 'content_block_start', index: 0, content_block: block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: stop, stop_sequence: null }, usage },
    { type: 'message_stop' },
  ]);
}

function responses(reply: Reply, id: number): string {
  const response = { id: `resp_${id}`, object: 'response', created_at: 1, model: 'mock-model' };
  const [kind, empty, whole, deltaType, delta] =
    typeof reply === 'string'
      ? [
          { type: 'message', role: 'assistant' },
          { content: [] },
          { content: [{ type: 'output_text', text: reply, annotations: [] }] },
          'response.output_text.delta',
          reply,
        ]
      : [
          { type: 'function_call', call_id: `call_${id}`, name: reply.name, namespace: reply.namespace },
          { arguments: '' },
          { arguments: JSON.stringify(reply.args) },
          'response.function_call_arguments.delta',
          JSON.stringify(reply.args),
        ];
  const item = { id: `item_${id}`, ...kind, ...whole, status: 'completed' };
  const usage = { input_tokens: 10, output_tokens: 5, total_tokens: 15 };
  return named([
    { type: 'response.created', response },
    { type: 'response.output_item.added', output_index: 0, item: { ...item, ...empty, status: 'in_progress' } },
    { type: deltaType, item_id: item.id, output_index: 0, content_index: 0, delta },
    { type: 'response.output_item.done', output_index: 0, item },
    { type: 'response.completed', response: { ...response, status: 'completed', output: [item], usage } },
  ]);
}

/** For each endpoint, a reply as that protocol's event stream. */
export const STREAMS: Record<string, (reply: Reply, id: number) => string> = {
  '/v1/chat/completions': chat,
  '/v1/messages': messages,
  '/v1/responses': responses,
};
