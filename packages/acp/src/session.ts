import {
  type ClientContext,
  type McpServer,
  type NewSessionResponse,
  PROTOCOL_VERSION,
  RequestError,
  type SessionConfigOption,
} from '@agentclientprotocol/sdk/unstable';
import { AgentFault, TYPED_FAILURES } from './failure.ts';
import type { AcpAgent } from './host.ts';
import { LENT_SERVER } from './lent-tools.ts';

export interface Session {
  sessionId: string;
  /** Whether it remembers the conversation so far. */
  isLoaded: boolean;
  takesImages: boolean;
}

/** Loads the earlier session if the agent can, or else makes one, and sets its model and effort. */
export async function openSession(peer: ClientContext, agent: AcpAgent, earlier: string | undefined): Promise<Session> {
  const { tools, cwd } = agent;
  const hasOwn = tools.type === 'own';
  const { protocolVersion, agentCapabilities: can = {} } = await peer.request('initialize', {
    protocolVersion: PROTOCOL_VERSION,
    clientCapabilities: {
      fs: { readTextFile: hasOwn, writeTextFile: hasOwn },
      // Warnings would otherwise come as part of the answer.
      session: { notices: {} },
      ...(hasOwn && { _meta: TYPED_FAILURES }),
    },
  });
  if (protocolVersion !== PROTOCOL_VERSION)
    throw new AgentFault('bad_request', `speaks ACP ${protocolVersion}, and errand speaks ${PROTOCOL_VERSION}.`);
  if (!hasOwn && !can.mcpCapabilities?.acp)
    throw new AgentFault('bad_request', "is too old to work with errand's tools. Update it.");

  const mcpServers: McpServer[] = hasOwn ? [] : [LENT_SERVER];
  const setup = { cwd, mcpServers, ...(!hasOwn && { _meta: tools.meta }) };
  const loaded =
    earlier !== undefined && can.loadSession
      ? await peer.request('session/load', { ...setup, sessionId: earlier }).then(
          (response) => ({ ...response, sessionId: earlier }),
          (error: unknown) => (error instanceof RequestError ? undefined : Promise.reject(error)),
        )
      : undefined;
  const { sessionId, configOptions }: NewSessionResponse = loaded ?? (await peer.request('session/new', setup));

  let options = configOptions ?? [];
  // The model comes first, since the efforts on offer depend on it.
  for (const [category, noun, value] of [
    ['model', 'model', agent.model],
    ['thought_level', 'effort', agent.effort],
  ] as const) {
    if (value === undefined) continue;
    const configId = optionOffering(options, category, noun, value);
    options = (await peer.request('session/set_config_option', { sessionId, configId, value })).configOptions;
  }
  return { sessionId, isLoaded: loaded !== undefined, takesImages: can.promptCapabilities?.image === true };
}

function optionOffering(options: SessionConfigOption[], category: string, noun: string, value: string): string {
  const option = options.find((one) => one.category === category);
  const choices =
    option?.type === 'select' ? option.options.flatMap((one) => ('group' in one ? one.options : one)) : [];
  const values = choices.map((choice) => choice.value);
  if (option && values.includes(value)) return option.id;
  const advice =
    values.length > 0 ? `It offers: ${values.join(', ')}.` : `It has no choice of ${noun}, so leave it out.`;
  throw new AgentFault('not_found', `doesn't offer the ${noun} "${value}". ${advice}`);
}
