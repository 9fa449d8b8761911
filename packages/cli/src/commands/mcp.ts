import manifest from '../../../../package.json' with { type: 'json' };
import { type Command, command } from '../command.ts';
import { interruptible } from '../terminal/signals.ts';
import { RUN_OPTIONS } from './run-options.ts';

export const MCP_COMMAND: Command = command({
  name: 'mcp',
  summary: 'Serve subagents to another agent over MCP, on standard input and output',
  options: {
    root: { type: 'repeated', describe: 'A folder that agents may work in; this one by default' },
    permissions: RUN_OPTIONS.permissions,
    allow: RUN_OPTIONS.allow,
    deny: RUN_OPTIONS.deny,
    network: RUN_OPTIONS.network,
    env: RUN_OPTIONS.env,
    'no-sandbox': RUN_OPTIONS['no-sandbox'],
    'max-tokens': RUN_OPTIONS['max-tokens'],
    'max-cost': RUN_OPTIONS['max-cost'],
    timeout: RUN_OPTIONS.timeout,
  },
  examples: ['mcp', 'mcp --permissions ask --root ~/work --max-cost 2'],
  async run(flags, { session, stdin }) {
    stdin.claim('/mcp');
    const { serve } = await import('@errand/mcp');
    await interruptible((signal) => serve(session, flags, manifest.version, signal));
    return {};
  },
});
