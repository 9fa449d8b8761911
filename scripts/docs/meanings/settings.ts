import { type Meanings, under } from '../fields.ts';
import { MODEL, VERSION } from './profile.ts';

const ranking = (name: string, meaning: string): Meanings => ({
  [name]: meaning,
  [`${name}.NAME[].subagent`]: 'A subagent to try.',
  [`${name}.NAME[].profile`]: 'A profile to try.',
});

export const SETTINGS: Meanings = {
  version: VERSION,
  maxParallel: 'Default 4.',
  stalledAfterSeconds: 'Default 300.',
  maxTokensPerStep: "Its children's don't count. See [standing limits](budgets.md#standing-limits).",
  maxCostPerDay: 'The day is in UTC.',
  maxDepth: '0 turns it off.',
  orchestration: '`standard`, the default, tells it to delegate by default; `low` leaves it to the model.',
  advisorProfile: 'See [the advisor](delegation.md#the-advisor).',
  coreTools: 'See [tool lists](subagents.md#tool-lists).',
  permissions: 'Default `workspace`. See [permissions](permissions.md).',
  search: 'Gives agents [web search](web.md#web_search).',
  ...under('search', {
    backend: 'The search service.',
    searxng_url: 'For SearXNG, another name for `url`.',
  }),
  taskIsolation: 'How a [private copy](isolation.md#preparing-the-copy) is prepared.',
  ...under('taskIsolation', {
    mode: 'Default `worktree`. With `fuse-overlay`, the copy has your ignored files too.',
    setupTimeout: 'The most that `setup` may take. Default 600.',
  }),
  mcpServers: '[MCP servers](mcp-servers.md), by name. A name has up to 40 letters, digits, `-` and single `_`.',
  ...under('mcpServers.NAME', {
    command: 'A program that speaks MCP on stdin and stdout. No shell is used; on Windows, run `npx` through `cmd /c`.',
    args: "The program's arguments.",
    env: 'Its variables. It also gets `PATH`, `HOME` and a few such basics, but none of your keys.',
    cwd: "Where it starts. By default, your home folder or, for a project's server, the project.",
    url: 'A Streamable HTTP server. The older SSE transport and OAuth are not supported.',
    httpUrl: 'Another name for `url`.',
    headers: 'Sent with each request. A redirect to another origin is refused.',
    timeout: 'Milliseconds to wait for the start (default 60000) and for each call (default 120000).',
  }),
  lsp: 'Gives agents the tools of [language servers](lsp.md).',
  'lsp.enabled': 'false turns all the servers off.',
  'lsp.servers': 'The servers, by name.',
  ...under('lsp.servers.NAME', {
    enabled: 'false turns this one off.',
    command: 'A program that speaks LSP on stdin and stdout.',
    args: "The program's arguments.",
    env: 'Variables beyond those that commands get.',
    file_extensions: 'The files that it takes, such as `.ts`.',
    root_markers: "Names such as `go.mod`. The nearest folder with one is a file's root; otherwise the workspace is.",
    initialization_options: 'Passed to the server as it starts.',
    timeout: 'Milliseconds for each wait: for an answer, for indexing to end, for diagnostics. Default 30000.',
  }),
  teams: "Each [team's](delegation.md#roles) profile for each role. `/subagent team` writes it.",
  routing: 'What the [MCP server](mcp.md#routing) runs.',
  ...under('routing', {
    ...ranking('cost_efficiency', "For each task category, what to try, best first: a profile's name, or an object."),
    ...ranking('performance', 'The same, tried first for a call with `deadlock`.'),
  }),
  queue: "The [workers'](workers.md) Redis or Valkey URL, unless `--queue` or `ERRAND_QUEUE` gives one.",
  defaultProfile: 'Runs the subagents that name no profile. `/profile set-default` writes it.',
  foreground: 'The stored [foreground](profiles.md#the-foreground), with the fields of a [model profile](#profiles).',
  ...under('foreground', MODEL),
  'foreground.ephemeralSettings.maxTurnsPerPrompt': 'The turn limit. Anything but -1 or a positive number is ignored.',
};
