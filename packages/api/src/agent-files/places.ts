import { existsSync, lstatSync } from 'node:fs';
import { extname, isAbsolute, join, sep } from 'node:path';
import {
  BrokenFileError,
  DOCUMENT_LIMIT,
  decodeText,
  homeFolder,
  isInside,
  type Layer,
  listFolder,
  projectFolders,
  projectRoot,
  readProjectFile,
  type Store,
  tooLarge,
  trustJudge,
  UsageError,
  userLayer,
} from '@errand/core';
import { type AgentFormat, FOREIGN_FORMATS, type ForeignFormat, formatOf, PROJECT_PLACES } from '@errand/subagents';
import { isFolder, realPathOf, spellingsOf } from '../real-paths.ts';

const MOST_ENTRIES = 50_000;
/** In capitals these are a collection's own pages, but an agent may well be changelog.md or gemini.md. */
const NOT_AGENTS =
  /^((README|[Rr]eadme)([._-][a-zA-Z]{2})?|LICENSE|CHANGELOG|CONTRIBUTING|CODE_OF_CONDUCT|AGENTS|CLAUDE|GEMINI)\.md$|^[._]|^node_modules$/;
export const AGENT_EXTENSION: RegExp = /\.(md|toml|json)$/i;

/** A file that may hold an agent. */
export interface Located {
  path: string;
  format: AgentFormat;
  layer: Layer;
}

const extensionOf = (format: ForeignFormat): RegExp => (format === 'codex' ? /\.toml$/i : /\.md$/i);

/** Each tool's folders for the user's own agents. */
function userPlaces({ env }: Store): { format: ForeignFormat; folder: string }[] {
  const set = (name: string): string | undefined => (isAbsolute(env[name] ?? '') ? env[name] : undefined);
  const home = homeFolder(env);
  const opencode = [
    set('OPENCODE_CONFIG_DIR') ?? [],
    join(set('XDG_CONFIG_HOME') ?? join(home, '.config'), 'opencode'),
  ];
  const folders: Record<ForeignFormat, string[]> = {
    claude: [join(set('CLAUDE_CONFIG_DIR') ?? join(home, '.claude'), 'agents')],
    codex: [join(set('CODEX_HOME') ?? join(home, '.codex'), 'agents')],
    gemini: [join(set('GEMINI_CLI_HOME') ?? home, '.gemini/agents')],
    opencode: opencode.flat().flatMap((folder) => [join(folder, 'agents'), join(folder, 'agent')]),
    copilot: [join(set('COPILOT_HOME') ?? join(home, '.copilot'), 'agents')],
    gsd: [
      join(set('GSD_HOME') ?? join(home, '.gsd'), 'agent/agents'),
      join(set('PI_CODING_AGENT_DIR') ?? join(home, '.pi/agent'), 'agents'),
    ],
  };
  if (!isAbsolute(home)) return [];
  return FOREIGN_FORMATS.flatMap((format) => [...new Set(folders[format])].map((folder) => ({ format, folder })));
}

/** The files under a folder, at any depth. With `within`, a link to a folder outside that is not followed. */
export function filesUnder(top: string, wanted: RegExp, within?: string): string[] {
  const [files, seen] = [[] as string[], new Set<string>()];
  let left = MOST_ENTRIES;
  const visit = (folder: string): void => {
    if (!existsSync(folder)) return;
    const real = realPathOf(folder);
    if (seen.has(real) || (within && !isInside(within, real))) return;
    seen.add(real);
    for (const name of listFolder(folder).sort()) {
      if (--left < 0)
        throw new UsageError(`${top} holds more than ${MOST_ENTRIES} files. Keep agents in a smaller folder.`);
      if (NOT_AGENTS.test(name)) continue;
      if (wanted.test(name)) files.push(join(folder, name));
      else if (isFolder(join(folder, name))) visit(join(folder, name));
    }
  };
  visit(top);
  return files;
}

const isLink = (path: string): boolean => existsSync(path) && lstatSync(path).isSymbolicLink();

async function checkoutLayer(store: Store, root: string): Promise<Layer> {
  return {
    ...userLayer(root),
    scope: 'project',
    trusts: await trustJudge(store.folders),
    async read(path) {
      // A link to .env would send a secret to the model.
      if (isLink(path) && extname(realPathOf(path)) !== extname(path))
        throw new BrokenFileError(path, 'it is a link to another kind of file');
      return readProjectFile(root, path, DOCUMENT_LIMIT);
    },
  };
}

function commitLayer(root: string, files: ReadonlyMap<string, Uint8Array | undefined>): Layer {
  return {
    ...userLayer(root),
    scope: 'project',
    async read(path) {
      const bytes = files.get(path);
      if (!bytes) throw new UsageError(`${path} is not a file in the commit that --project-ref names. Check the path.`);
      if (bytes.length > DOCUMENT_LIMIT) throw tooLarge(path, DOCUMENT_LIMIT);
      return decodeText(bytes, path);
    },
  };
}

export function userFiles(store: Store): Located[] {
  return userPlaces(store).flatMap(({ format, folder }) =>
    filesUnder(folder, extensionOf(format)).map((path) => ({ path, format, layer: userLayer(folder) })),
  );
}

/** The project's agent files, the nearest folder's first. */
export async function projectAgentFiles(store: Store): Promise<Located[]> {
  const own = new Set(userPlaces(store).map(({ folder }) => realPathOf(folder)));
  const starts = store.committedFiles ? [store.cwd] : [store.cwd, store.calledFrom];
  const places = [...new Set(starts.flatMap(projectFolders))]
    .flatMap((base) =>
      FOREIGN_FORMATS.flatMap((format) =>
        PROJECT_PLACES[format].map((place) => ({ format, base, folder: join(base, place) })),
      ),
    )
    .filter(({ folder }) => !own.has(folder));
  const committed = await store.committedFiles?.(
    places.map(({ folder }) => folder),
    AGENT_EXTENSION,
  );
  const found: Located[] = [];
  for (const { format, base, folder } of places) {
    const isAgent = (path: string): boolean =>
      isInside(folder, path) &&
      extensionOf(format).test(path) &&
      !path
        .slice(folder.length)
        .split(sep)
        .some((name) => NOT_AGENTS.test(name));
    const root = projectRoot(base);
    const paths = committed ? [...committed.keys()].filter(isAgent) : filesUnder(folder, extensionOf(format), root);
    if (paths.length === 0) continue;
    const layer = committed ? commitLayer(root, committed) : await checkoutLayer(store, root);
    for (const path of paths) found.push({ path, format, layer });
  }
  return found;
}

/** Returns a function that says whose file a typed path is. One in the checkout, by any way, is the project's. */
export async function pathLocator(store: Store): Promise<(path: string) => Promise<Located>> {
  const own = [...userPlaces(store), { format: undefined, folder: join(store.folders.config, 'subagents') }];
  const roots = [...new Set([store.cwd, store.calledFrom].map(projectRoot))];
  const layers = await Promise.all(roots.map((root) => checkoutLayer(store, root)));
  return async (typed) => {
    const place = own.find(({ folder }) => isInside(folder, typed));
    const format =
      formatOf(typed) === 'claude' && place?.format !== 'codex' ? (place?.format ?? 'claude') : formatOf(typed);
    for (const path of place ? [] : spellingsOf(typed)) {
      const layer = layers.find(({ folder }) => isInside(folder, path));
      if (!layer) continue;
      if (!store.committedFiles || layer !== layers[0]) return { path, format, layer };
      return { path, format, layer: commitLayer(layer.folder, await store.committedFiles([path], AGENT_EXTENSION)) };
    }
    return { path: typed, format, layer: userLayer(store.calledFrom) };
  };
}
