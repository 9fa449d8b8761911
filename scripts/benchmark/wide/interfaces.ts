import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { CLI } from '../errand.ts';
import { ANSWER } from '../rig.ts';
import { writeFiles } from '../write-files.ts';
import { storeCrowd } from './crowd.ts';
import { type Case, occurrences, type Suite, times } from './site.ts';

const LIBRARY = JSON.stringify(join(dirname(CLI), 'library.cjs'));

/** A host that starts the server, and sends each request once the one before has its answer. */
const MCP_HOST = `
const server = require('node:child_process').spawn(${JSON.stringify(CLI)}, ['mcp'], { stdio: ['pipe', 'pipe', 'inherit'] });
const lines = require('node:readline').createInterface(server.stdout)[Symbol.asyncIterator]();
let id = 0;
async function ask(method, params) {
  server.stdin.write(JSON.stringify({ jsonrpc: '2.0', id: ++id, method, params }) + '\\n');
  for (;;) {
    const { value } = await lines.next();
    if (JSON.parse(value).id === id) return console.log(value);
  }
}
const call = (name, args = {}) => ask('tools/call', { name, arguments: args });
await ask('initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'bench', version: '1' } });
await ask('tools/list', {});
`;

export const script: Suite = {
  name: 'script',
  unit: 'lines',
  sizes: [1, 100, 1000],
  cases(site, lines) {
    const of = (line: (at: number) => string, gives: Case['gives']): Case => ({
      name: line(0).split(' s0')[0] as string,
      words: '--script - --yes',
      input: times(lines, line).join('\n'),
      gives,
    });
    const storedAre = (count: number) => (): boolean => readdirSync(join(site.store, 'subagents')).length === count;
    const printsEach =
      (text: string) =>
      (out: string): boolean =>
        occurrences(out, text) === lines;
    return [
      { ...of((at) => `/set retrywait ${at + 7}${at === lines - 1 ? '\n/set' : ''}`, `${lines + 6}`), name: '/set' },
      of((at) => `/subagent save s${at} mock manual Help. --tools read`, storedAre(lines + 1)),
      of((at) => `/subagent show s${at} --json`, printsEach('Help.')),
      of((at) => `/task s${at} Go.`, printsEach(ANSWER)),
      of((at) => `/subagent delete s${at}`, storedAre(1)),
    ];
  },
};

/** The MCP server and the library. A batch has an item for every five subagents. */
export const interfaces: Suite = {
  name: 'interfaces',
  unit: 'subagents',
  sizes: [5, 500, 5000],
  cases(site, size) {
    storeCrowd(site, size);
    const items = size / 5;
    const program = (name: string, body: string, gives: Case['gives']): Case => ({
      name,
      program: process.execPath,
      words: 'program.cjs',
      before: () => writeFiles(site.project, { 'program.cjs': `(async () => { ${body} })();` }),
      gives,
    });
    const mcp = (name: string, body: string, gives: Case['gives']): Case =>
      program(`MCP ${name}`, `${MCP_HOST} ${body}; server.stdin.end();`, gives);
    const library = (name: string, body: string, gives: Case['gives']): Case =>
      program(`library ${name}`, `const errand = await require(${LIBRARY}).openErrand(); console.log(${body});`, gives);
    const launch = `await call('launch_agent', { task_category: 'coding', prompt: 'Go.', subagent: 's0' }); await call('wait', { verbose: true });`;
    return [
      mcp('start', '', 'launch_agent'),
      mcp('get_status', "await call('get_status')", 'p0'),
      mcp('launch and wait', launch, ANSWER),
      mcp('20 launches', launch.repeat(20), (out) => occurrences(out, '"status":"finished"') >= 20),
      library('open', 'typeof errand.task', 'function'),
      library('list', '(await errand.subagents.list()).length', `${size + 1}`),
      library('task', "(await errand.task('s0', 'Go.')).output", ANSWER),
      library(
        'batch',
        `(await errand.batch('s0', '{item}', Array.from({ length: ${items} }, (_, at) => 'item ' + at))).steps.map((step) => step.output).join()`,
        (out) => occurrences(out, ANSWER) === items,
      ),
    ];
  },
};
