import { readdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { remembered } from '@errand/core';
import { entryAt, foldersAbove, realPath } from '../files/links.ts';
import { ownFiles } from '../sandbox/own-files.ts';
import type { ToolSetup } from '../setup.ts';
import { configFilesIn, type GitConfig, gitFolders, readConfigs, repositoryOf } from './git-config.ts';
import { homeOf, secretPlaces } from './places.ts';
import { TrackedEnvFiles } from './tracked.ts';

export const isEnvName = (name: string): boolean => /^\.env/i.test(name);

const folded = (path: string): string => (process.platform === 'linux' ? path : path.toLowerCase());

/** What one step's file tools and commands may not see. */
export class HiddenList {
  readonly home: string;
  /** Resolved once, so that a command which changes a link changes nothing here. */
  readonly places: readonly string[];
  /** The step's private temp folder, once a command has run. */
  temp: string | undefined;
  /** Files that a secret `.env` is a link to. They stay hidden when the link goes. */
  readonly linked = new Set<string>();
  /** errand's own code, which may be read but not changed. Known once `prepareForChanges` has resolved. */
  own: readonly string[] = [];
  readonly tracked: TrackedEnvFiles;
  readonly #setup: ToolSetup;
  readonly #ownConfigs: readonly string[];
  readonly #placesByName: ReadonlyMap<string, string>;

  constructor(setup: ToolSetup) {
    this.#setup = setup;
    this.tracked = new TrackedEnvFiles(setup);
    this.home = homeOf(setup.env);
    this.#ownConfigs = [join(this.home, '.gitconfig'), join(realPath('/etc'), 'gitconfig')];
    this.places = secretPlaces(setup);
    this.#placesByName = new Map(this.places.map((place) => [folded(place), place]));
    this.noteLinks(
      readdirSync(setup.cwd)
        .filter(isEnvName)
        .map((name) => join(setup.cwd, name)),
    );
  }

  async prepareForChanges(): Promise<void> {
    if (this.own.length === 0) this.own = await ownFiles(this.#setup.cwd);
  }

  noteLinks(paths: readonly string[]): void {
    for (const path of paths.filter((one) => entryAt(one)?.isSymbolicLink() && this.isSecretEnvFile(one))) {
      const real = realPath(path);
      if (entryAt(real)?.isFile() && !isEnvName(basename(real))) this.linked.add(real);
    }
  }

  /** The entry of `places` that a path is or lies in. A workspace inside one, as in RUNNER_TEMP, is not hidden by it. */
  placeOf(path: string): string | undefined {
    const steps = [path, ...foldersAbove(path)];
    const own = [this.#setup.copy?.root ?? this.#setup.cwd, this.temp];
    for (const [at, step] of steps.entries()) {
      const place = this.#placesByName.get(folded(step));
      if (place && !steps.slice(0, at).some((below) => own.includes(below))) return place;
    }
    return undefined;
  }

  /** A folder of such a name is usually a Python environment. */
  isSecretEnvFile(path: string): boolean {
    return isEnvName(basename(path)) && !entryAt(path)?.isDirectory() && !this.tracked.has(path);
  }

  /** The user's git configuration, and that of these `.git` entries. */
  gitConfigs(dotGits: readonly string[]): GitConfig[] {
    return readConfigs([...this.#ownConfigs, ...dotGits.flatMap(gitFolders).flatMap(configFilesIn)], this.home);
  }

  /** A repository's config files and folders of hooks, wherever they are. */
  gitControls(dotGit: string): string[] {
    return this.gitConfigs([dotGit]).flatMap(({ path, hooks }) => [
      path,
      ...hooks.map((one) => resolve(dirname(dotGit), one)),
    ]);
  }

  /** Gives the entry that hides a path, if one does. It remembers what it reads, so it is for one call only. */
  finder(): (path: string) => string | undefined {
    const byRepository = new Map<string | undefined, string[]>();
    const byFolder = new Map<string, string[]>();
    const gitSecrets = (folder: string): string[] =>
      remembered(byFolder, folder, () => {
        const repository = repositoryOf(folder);
        return remembered(byRepository, repository, () =>
          this.gitConfigs(repository ? [join(repository, '.git')] : [])
            .flatMap(({ path, cleaned, stores }) => (cleaned === undefined ? stores : [path, ...stores]))
            .map(folded),
        );
      });
    return (path) => {
      const isSecret =
        this.linked.has(path) ||
        this.isSecretEnvFile(path) ||
        [this.#setup.cwd, dirname(path)].some((folder) => gitSecrets(folder).includes(folded(path)));
      return isSecret ? path : this.placeOf(path);
    };
  }
}

const lists = new WeakMap<ToolSetup, HiddenList>();

/** A step's file tools and its sandbox share one list. */
export const hiddenListOf = (setup: ToolSetup): HiddenList => remembered(lists, setup, () => new HiddenList(setup));
