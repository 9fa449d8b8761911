export interface ToolCall {
  name: string;
  args: object;
  /** Only Responses has these. */
  namespace?: string;
}

/** A model's reply: an answer, or one or more tool calls. */
export type Reply = string | ToolCall | ToolCall[];

type Event = { type: string; [field: string]: unknown };

const data = (payload: object): string => `data: ${JSON.stringify(payload)}\n\n`;
const named = (events: Event[]): string => events.map((event) => `event: ${event.type}\n${data(event)}`).join('');

function chat(reply: Reply, id: number): string {
  const chunk = (fields: object): string =>
    data({ id: `chat_${id}`, object: 'chat.completion.chunk', created: 1, model: 'mock-model', ...fields });
  const call = ({ name, args }: ToolCall, index: number): object => ({
    index,
    id: `call_${id}_${index}`,
    type: 'function',
    function: { name, arguments: JSON.stringify(args) },
  });
  const isAnswer = typeof reply === 'string';
  const content = isAnswer ? { content: reply } : { tool_calls: [reply].flat().map(call) };
  return [
    chunk({ choices: [{ index: 0, delta: { role: 'assistant', ...content } }] }),
    chunk({ choices: [{ index: 0, delta: {}, finish_reason: isAnswer ? 'stop' : 'tool_calls' }] }),
    chunk({ choices: [], usage: { prompt_tokens: 10, completion_tokens: 5, total_tokens: 15 } }),
    'data: [DONE]\n\n',
  ].join('');
}

function messages(reply: Reply, id: number): string {
  const usage = { input_tokens: 10, output_tokens: 5 };
  const message = { id: `msg_${id}`, type: 'message', role: 'assistant', model: 'mock-model', content: [], usage };
  const blocks = [reply].flat().flatMap((part, index) => {
    const [block, delta] =
      typeof part === 'string'
        ? [
            { type: 'text', text: '' },
            { type: 'text_delta', text: part },
          ]
        : [
            { type: 'tool_use', id: `toolu_${id}_${index}`, name: part.name, input: {} },
            { type: 'input_json_delta', partial_json: JSON.stringify(part.args) },
          ];
    return [
      { type: 'content_block_start', index, content_block: block },
      { type: 'content_block_delta', index, delta },
      { type: 'content_block_stop', index },
    ];
  });
  const stop = typeof reply === 'string' ? 'end_turn' : 'tool_use';
  return named([
    { type: 'message_start', message },
    ...blocks,
    { type: 'message_delta', delta: { stop_reason: stop, stop_sequence: null }, usage },
    { type: 'message_stop' },
  ]);
}

function responses(reply: Reply, id: number): string {
  const response = { id: `resp_${id}`, object: 'response', created_at: 1, model: 'mock-model' };
  const parts = [reply].flat().map((part, index) => {
    const [kind, empty, whole, deltaType, delta] =
      typeof part === 'string'
        ? [
            { type: 'message', role: 'assistant' },
            { content: [] },
            { content: [{ type: 'output_text', text: part, annotations: [] }] },
            'response.output_text.delta',
            part,
          ]
        : [
            { type: 'function_call', call_id: `call_${id}_${index}`, name: part.name, namespace: part.namespace },
            { arguments: '' },
            { arguments: JSON.stringify(part.args) },
            'response.function_call_arguments.delta',
            JSON.stringify(part.args),
          ];
    const item = { id: `item_${id}_${index}`, ...kind, ...whole, status: 'completed' };
    const events = [
      { type: 'response.output_item.added', output_index: index, item: { ...item, ...empty, status: 'in_progress' } },
      { type: deltaType, item_id: item.id, output_index: index, content_index: 0, delta },
      { type: 'response.output_item.done', output_index: index, item },
    ];
    return { item, events };
  });
  const output = parts.map(({ item }) => item);
  const usage = { input_tokens: 10, output_tokens: 5, total_tokens: 15 };
  return named([
    { type: 'response.created', response },
    ...parts.flatMap(({ events }) => events),
    { type: 'response.completed', response: { ...response, status: 'completed', output, usage } },
  ]);
}

/** For each endpoint, a reply as that protocol's event stream. */
export const STREAMS: Record<string, (reply: Reply, id: number) => string> = {
  '/v1/chat/completions': chat,
  '/v1/messages': messages,
  '/v1/responses': responses,
};
