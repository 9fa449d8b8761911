import type { OutputOptions, Plugin } from 'rolldown';

/**
 * For each chunk, its modules, as paths under packages/ without `src/`, or under node_modules/. A task that the
 * model answers at once uses only `task`, and a store command doesn't use that. A module that others read as they load
 * doesn't belong here, since that would load its whole chunk.
 */
const DEFERRED: Record<string, string[]> = {
  task: [
    'api/task/(new-spec|limits|copies|agent|engine|profile|requirements|step-executor|access|mcp-names|equip)',
    'api/task/(plan-paths|known-secrets|scene|workbench|kit|step-request|steps|prepare|stored-spec|resume)',
    'api/(team/(team-settings|children|role|lead|company|step-tools)|plan/template)',
    'runner/(conversation|repetition|step|loop|batch-halt|live-step|scheduler|tracking-name|live-run|run)',
    'runner/(system-prompt|budget/(budget|ledger|standing)|context/.*|control/(approvals|serve)|records/journal)',
    'runner/(delegation/(inheritance|family)|results/with-checks)',
    'tools/(schemas|validators|cap|give-up|groups|toolbox|policy/(rule|decide|policy)|search/search-tools|shell/bash)',
    'tools/(files/(undo-recorder|shared-tree|change-tools|ls|read)|sandbox/(idle|probe|open))',
    'core/model/(cost/(estimate|vendors|price)|replay/(position|record))',
    'core/model/(open|server-route|bucket-route|endpoint|headers|key|fault|classify|retry-hint)',
    'core/model/(balancer/.*|http/(?!proxy).*|sdk/.*|protocols/(caching|thinking-budget)|cost/(tariff|draft|shorten))',
    '(@ai-sdk/provider(-utils)?|@sindresorhus/fnv1a)/.*|eventsource-parser/dist/index|.*/lean-stream',
  ],
  calls: [
    'tools/(call|arguments|files/(gate|confine|changes|splice|regular-file|entry-state|barrier))',
    'tools/(name-lists|secrets/(hidden|places|git-config|marker|tracked)|search/(ripgrep|glob-filter)|policy/permit|sandbox/own-files)',
  ],
  team: ['runner/delegation/(task-tools|advisor|peers|report|schemas|validators)', 'api/team/roster'],
  library: ['api/library/(schemas|validators|options|start)'],
  settings: ['core/settings/validators'],
  credentials: ['core/credentials/validators'],
  manage: [
    'api/(auth/.*|profiles/.*|change|edit|foreground|keys|listing|runs|saved-names|subagents|team/init|trust|users|widening)',
    'core/profiles/mask',
    'subagents/auto-prompt',
  ],
};

const PREFIX = 'deferred-';
const PATTERNS: [name: string, pattern: RegExp][] = Object.entries(DEFERRED).map(([name, paths]) => [
  PREFIX + name,
  new RegExp(`^(${paths.join('|')})\\.(ts|m?js)$`),
]);

function deferredChunkOf(id: string): string | undefined {
  const path = id.replaceAll('\\', '/').replace(/.*\/node_modules\/|.*\/packages\/(\w+\/)src\//, '$1');
  return PATTERNS.find(([, pattern]) => pattern.test(path))?.[0];
}

/** All else that an entry imports outright is one chunk, since each file costs as much to load as ten modules. */
export const codeSplitting: OutputOptions['codeSplitting'] = {
  groups: [{ name: deferredChunkOf }, { name: 'start', tags: ['$initial'], test: /(?<!library.main\.ts)$/ }],
  includeDependenciesRecursively: false,
};

const IMPORT: RegExp = new RegExp(`^(?:const (\\w+) = )?(require\\("\\./${PREFIX}[^"]+"\\));$`, 'gm');

/**
 * Loads those chunks when one of their exports is first used, as `import defer` would. V8 reads the whole of a chunk's
 * code cache, so without this each feature that a user had once run would slow every later start.
 */
export function deferredChunks(): Plugin {
  return {
    name: 'deferred-chunks',
    renderChunk: (code) =>
      code.replace(IMPORT, (_, name: string | undefined, load: string) =>
        name ? `let ${name} = new Proxy({}, { get: (_, key) => (${name} = ${load})[key] });` : '',
      ),
  };
}
