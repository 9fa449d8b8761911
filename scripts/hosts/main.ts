import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { leaveNetwork } from '../benchmark/namespace.ts';
import { peersIn } from '../benchmark/peers.ts';
import { checkCodingAgent } from './coding-agents.ts';
import { checkInspector } from './inspector.ts';

async function main(): Promise<number> {
  const { values } = parseArgs({
    options: { peers: { type: 'string' }, inspector: { type: 'string' } },
  });
  if (!values.peers) throw new Error('Usage: scripts/check-hosts --peers DIR [--inspector DIR]. See docs/mcp.md.');
  leaveNetwork();

  const peers = resolve(values.peers);
  const hosts = peersIn(peers).filter(({ name }) => /^(Claude Code|Codex) \d/.test(name));
  if (hosts.length === 0) throw new Error(`Neither Claude Code nor Codex is installed in ${peers}.`);
  const checks = new Map(hosts.map((host) => [host.name, () => checkCodingAgent(host)]));
  const { inspector } = values;
  if (inspector) checks.set('MCP Inspector', () => checkInspector(resolve(inspector), join(peers, 'node/bin')));
  let exitCode = 0;
  for (const [name, check] of checks) {
    const fault = await check().catch((error: Error) => error.message);
    console.log(fault === undefined ? `${name}: passed` : `${name}: FAILED\n${fault}`);
    if (fault !== undefined) exitCode = 1;
  }
  return exitCode;
}

process.exitCode = await main().catch((error: Error) => {
  console.error(error.message);
  return 1;
});
