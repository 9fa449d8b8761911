import type { Backend } from '@errand/core';
import { answerFailure, type Failure } from '@errand/runner';
import { Bridge } from './bridge.ts';
import type { AcpAgent } from './host.ts';

/** Why the agent gives no reply to a trifling question, or null if it does. */
export async function askOnce(agent: AcpAgent, backend: Backend, signal: AbortSignal): Promise<Failure | null> {
  const bridge = new Bridge(agent, backend, { signal, emit() {}, meter: async () => ({ type: 'aborted' }) });
  const outcome = await bridge
    .reply({ messages: [{ role: 'user', content: [{ type: 'text', text: 'Reply with OK.' }] }] })
    .finally(() => bridge.close());
  return outcome.type === 'reply' && !outcome.reply.cutBy ? null : answerFailure(outcome, signal);
}
