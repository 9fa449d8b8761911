import { textOf } from '@errand/core';
import { type Executor, loopExecutor } from '@errand/runner';
import { Bridge } from './bridge.ts';
import type { AcpAgent, Toolbox } from './host.ts';

const GIVING_UP =
  'You have no give_up or submit tool. To submit, give the result as your last message. To give up, start your last message with GIVE_UP: and the reason.';

/** Runs a step on another coding agent. errand's loop follows its moves, so limits, messages and the log work alike. */
export function acpExecutor(agent: AcpAgent): Executor {
  const { tools, loopThreshold } = agent;
  const system = tools.type === 'own' ? `${agent.system}\n\n${GIVING_UP}` : agent.system;
  return async (step, conversation, context) => {
    const bridge = new Bridge({ ...agent, system }, step.backend, context);
    const toolbox = tools.type === 'lent' ? tools.toolbox : reportsOf(bridge);
    const loop = loopExecutor({ system, model: bridge, toolbox, loopThreshold });
    const outcome = await loop(step, conversation, context).finally(async () => {
      // What it did behind a call that was still open must not be missing from the record.
      for (const { call, outcome: ended } of await bridge.close()) {
        context.emit({ type: 'reply', turn: conversation.turns + 1, ...bridge.replyWith(call) });
        context.emit({ type: 'tool_start', call });
        context.emit({ type: 'tool_end', ...ended });
      }
    });
    if (outcome.failure) return { failure: bridge.limit ?? outcome.failure };
    const last = conversation.messages.at(-1);
    const reason = tools.type === 'own' && last && /^[\s*`]*GIVE_UP[*`]*:[\s*`]*(.*)/s.exec(textOf(last))?.[1];
    return typeof reason === 'string'
      ? { failure: { kind: 'gave_up', message: `The agent gave up: ${reason}` } }
      : outcome;
  };
}

/** Runs nothing: the agent does that, and says how it went. */
function reportsOf(bridge: Bridge): Toolbox {
  return {
    declarations: [],
    async *run(calls, { onStart }) {
      for (const call of calls) {
        onStart(call);
        yield await bridge.outcome(call);
      }
    },
  };
}
