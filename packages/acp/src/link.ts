import { Readable, Writable } from 'node:stream';
import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import {
  type ClientConnection,
  type ContentBlock,
  client,
  ndJsonStream,
  type PromptResponse,
  type RequestPermissionRequest,
  type RequestPermissionResponse,
  type SessionUpdate,
  type StopReason,
} from '@agentclientprotocol/sdk/unstable';
import type { ToolCall, Usage } from '@errand/core';
import { AgentFault, typedFailure } from './failure.ts';
import type { AcpAgent, Program, Surroundings } from './host.ts';
import { LENT_SERVER, type LentResult, serveTools } from './lent-tools.ts';
import { newCall, OwnCalls } from './own-tools.ts';
import { openSession, type Session } from './session.ts';

const CANCEL_MS = 700;

/** What the agent did next, with what it said on the way. */
export type Move = { text: string } & (
  | { type: 'call'; call: ToolCall; answer?: (result: LentResult) => void }
  | { type: 'end'; stop: StopReason }
  | { type: 'fault'; error: unknown }
);

/** The connection to a running agent. It turns all that comes in into one queue of moves. */
export class Link {
  readonly moves: Move[] = [];
  readonly own: OwnCalls | undefined;
  /** Is called whenever there may be news. */
  onNews = (): void => {};
  session: Session | undefined;
  readonly #agent: AcpAgent;
  readonly #program: Program;
  readonly #connection: ClientConnection;
  readonly #charge: (usage: Usage) => void;
  readonly #emit: Surroundings['emit'];
  #turn: Promise<void> | undefined;
  #text = '';
  /** Text that came before a lent call which has been reported, but has yet to arrive. */
  #preamble = '';
  #cost = { charged: 0, reported: undefined as number | undefined };

  constructor(agent: AcpAgent, program: Program, context: Surroundings, charge: (usage: Usage) => void) {
    this.#agent = agent;
    this.#program = program;
    this.#charge = charge;
    this.#emit = context.emit;
    const { tools } = agent;
    const app = client({ name: 'errand' })
      .onNotification('session/update', ({ params }) => this.#hear(params.update))
      .onRequest('session/request_permission', ({ params }) => this.#judge(params));
    if (tools.type === 'lent') {
      const run = (name: string, args: unknown): Promise<LentResult> =>
        new Promise((answer) => this.#push({ type: 'call', call: newCall(name, args), answer, text: this.#said() }));
      app.onRequest('mcp/message', ({ params }) => serveTools(params, tools.toolbox.declarations, run));
    } else {
      const own = new OwnCalls(agent.cwd, tools.guard(context), (call) =>
        this.#push({ type: 'call', call, text: this.#said() }),
      );
      app.onRequest('fs/read_text_file', ({ params }) => own.read(params));
      app.onRequest('fs/write_text_file', ({ params }) => own.write(params).then(() => ({})));
      this.own = own;
    }
    const { stdin, stdout } = program.child;
    this.#connection = app.connect(ndJsonStream(Writable.toWeb(stdin), Readable.toWeb(stdout)));
  }

  /** Opens the session, and starts a turn with what `compose` then gives. */
  open(earlier: string | undefined, compose: (session: Session) => ContentBlock[]): void {
    openSession(this.#connection.agent, this.#agent, earlier)
      .then(async (session) => {
        // A session that is loaded replays its history, which must have passed before the turn starts.
        await setImmediate();
        this.session = session;
        this.prompt(compose(session));
      })
      .catch((error: unknown) => this.fail(error));
  }

  prompt(prompt: ContentBlock[]): void {
    const { sessionId, takesImages } = this.session as Session;
    if (!takesImages && prompt.some(({ type }) => type === 'image'))
      throw new AgentFault('bad_request', 'takes no images. Leave them out.');
    this.#turn = this.#connection.agent
      .request('session/prompt', { sessionId, prompt })
      // Notifications that came before the response may still be on their way to their handler.
      .finally(() => setImmediate())
      .then((response) => this.#end(response))
      .catch((error: unknown) => this.fail(error));
  }

  fail(error: unknown): void {
    this.#turn = undefined;
    this.own?.endTurn();
    this.#push({ type: 'fault', error, text: this.#said() });
  }

  /** A turn that is cancelled still reports its usage, so it gets a moment to. */
  async close(): Promise<void> {
    const turn = this.#turn;
    if (turn && this.session) {
      void this.#connection.agent.notify('session/cancel', { sessionId: this.session.sessionId }).catch(() => {});
      await Promise.race([turn, sleep(CANCEL_MS, undefined, { ref: false })]);
    }
    this.#connection.close();
    await this.#program.close();
  }

  #end({ stopReason, usage, _meta }: PromptResponse): void {
    this.#turn = undefined;
    this.own?.endTurn();
    const { charged, reported } = this.#cost;
    if (usage || reported !== undefined) {
      const [cacheReadTokens, cacheWriteTokens] = [usage?.cachedReadTokens ?? 0, usage?.cachedWriteTokens ?? 0];
      this.#charge({
        inputTokens: (usage?.inputTokens ?? 0) + cacheReadTokens + cacheWriteTokens,
        outputTokens: usage?.outputTokens ?? 0,
        cacheReadTokens,
        cacheWriteTokens,
        // The cost is the whole session's, and agents differ in whether that takes in earlier processes.
        costUsd: reported === undefined || this.session?.isLoaded ? null : Math.max(reported - charged, 0),
      });
      this.#cost.charged = reported ?? 0;
    }
    const failure = typedFailure(_meta);
    if (failure) throw failure;
    this.#preamble = '';
    this.#push({ type: 'end', stop: stopReason, text: this.#said() });
  }

  #hear(update: SessionUpdate): void {
    if (update.sessionUpdate === 'notice' && update.severity !== 'info')
      this.#emit({ type: 'warning', message: `${this.#agent.name}: ${update.title}` });
    if (!this.#turn) return;
    if (update.sessionUpdate === 'agent_message_chunk' && update.content.type === 'text')
      this.#text += update.content.text;
    if (update.sessionUpdate === 'usage_update' && update.cost?.currency === 'USD')
      this.#cost.reported = update.cost.amount;
    if (update.sessionUpdate === 'tool_call' || update.sessionUpdate === 'tool_call_update') this.own?.update(update);
    if (update.sessionUpdate === 'tool_call' && !this.own) this.#preamble = this.#said();
    this.onNews();
  }

  /** "Always" is never chosen, since the agent would store it and ask no more. */
  async #judge({ toolCall, options }: RequestPermissionRequest): Promise<RequestPermissionResponse> {
    const isLent = toolCall.name?.startsWith(`mcp__${LENT_SERVER.name}__`);
    const isAllowed = this.own ? await this.own.allows(toolCall) : isLent;
    this.onNews();
    const option = options.find(({ kind }) => kind === (isAllowed ? 'allow_once' : 'reject_once'));
    return { outcome: option ? { outcome: 'selected', optionId: option.optionId } : { outcome: 'cancelled' } };
  }

  #said(): string {
    const text = this.#preamble + this.#text;
    this.#preamble = '';
    this.#text = '';
    return text;
  }

  #push(move: Move): void {
    this.moves.push(move);
    this.onNews();
  }
}
