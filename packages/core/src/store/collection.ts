import { rmSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { unknownName } from '../nearest.ts';
import { checkInsideProject, projectLayerFor } from '../project/project.ts';
import { setTrust } from '../project/trust.ts';
import { UsageError } from '../usage-error.ts';
import { parseJson, type Shape, storableJson } from './document.ts';
import { filesNamed } from './files-named.ts';
import type { Layer, Scope } from './layer.ts';
import { checkNewName, type NameRule, refusePath, sortedByName } from './names.ts';
import type { Store } from './store.ts';
import { cannotWrite, writeStored } from './write.ts';

/** A sort of named JSON file: profiles, subagents, keys. */
export interface Kind<T> {
  noun: string;
  subfolder: string;
  /** What lives in the data folder is never read from a project. */
  home: keyof Store['own'];
  shape: Shape<T>;
  names: NameRule;
  /** The command that makes one, for error messages. */
  howToSave: string;
}

/** Where an entry is, or would be. The file's name is the entry's name. */
export interface Slot {
  name: string;
  path: string;
  layer: Layer;
}

export interface Entry<T> extends Slot {
  value: T;
  text: string;
  trusted: boolean;
}

export interface BrokenEntry extends Slot {
  error: string;
}

function layersOf(store: Store, kind: Kind<unknown>, scope: Scope | undefined): Layer[] {
  const layers = [...(kind.home === 'config' ? store.projects : []), store.own[kind.home]];
  return layers.filter((layer) => !scope || layer.scope === scope);
}

export async function slotsIn(layer: Layer, kind: Kind<unknown>, name?: string): Promise<Slot[]> {
  const [files, folder] = [await layer.list(kind.subfolder), join(layer.folder, kind.subfolder, sep)];
  const wanted =
    name === undefined ? files.filter((file) => /^[^.].*\.json$/i.test(file)) : filesNamed(files, `${name}.json`);
  return wanted.map((file) => ({ name: file.slice(0, -'.json'.length), path: folder + file, layer }));
}

async function slotIn(layer: Layer, kind: Kind<unknown>, name: string): Promise<Slot | undefined> {
  const [slot, twin] = await slotsIn(layer, kind, name);
  if (slot && twin)
    throw new UsageError(`${slot.path} and ${twin.path} differ only in letter case. Rename or remove one.`);
  return slot;
}

export async function listSlots(store: Store, kind: Kind<unknown>, scope?: Scope): Promise<Slot[]> {
  return sortedByName((await Promise.all(layersOf(store, kind, scope).map((layer) => slotsIn(layer, kind)))).flat());
}

/** Finds the file that a name stands for. A project's file stands before the user's only when it is trusted. */
export async function findSlot(
  store: Store,
  kind: Kind<unknown>,
  name: string,
  scope?: Scope,
): Promise<Slot | undefined> {
  refusePath(kind.noun, name);
  const found: Slot[] = [];
  for (const layer of layersOf(store, kind, scope)) {
    const slot = await slotIn(layer, kind, name);
    if (slot) found.push(slot);
  }
  const [nearest] = found;
  const own = found.find((slot) => slot.layer.scope === 'user');
  if (!nearest || !own || nearest === own) return nearest;
  const trusted = await nearest.layer.read(nearest.path).then(
    (text) => nearest.layer.trusts(nearest.path, text),
    () => false,
  );
  store.warn(
    trusted
      ? `Using the project's ${kind.noun} "${name}" (${nearest.path}) in place of your own.`
      : `Using your own ${kind.noun} "${name}". The project has one too (${nearest.path}), which counts only after /trust.`,
  );
  return trusted ? nearest : own;
}

export async function getSlot(store: Store, kind: Kind<unknown>, name: string, scope?: Scope): Promise<Slot> {
  const slot = await findSlot(store, kind, name, scope);
  if (slot) return slot;
  const known = (await listSlots(store, kind, scope)).map((other) => other.name);
  throw await unknownEntry(kind, name, known);
}

export async function unknownEntry(kind: Kind<unknown>, name: string, known: readonly string[]): Promise<UsageError> {
  return new UsageError(`${await unknownName(kind.noun, name, known)} To save one: ${kind.howToSave}`);
}

export async function readEntry<T>(kind: Kind<T>, { name, path, layer }: Slot): Promise<Entry<T>> {
  const text = await layer.read(path);
  const value = await parseJson(text, path, kind.shape);
  return { name, path, layer, text, value, trusted: await layer.trusts(path, text) };
}

export async function getEntry<T>(store: Store, kind: Kind<T>, name: string, scope?: Scope): Promise<Entry<T>> {
  return readEntry(kind, await getSlot(store, kind, name, scope));
}

/** A broken file is given as such, so that it hides no other. */
export async function tryEntry<T>(kind: Kind<T>, slot: Slot): Promise<Entry<T> | BrokenEntry> {
  try {
    return await readEntry(kind, slot);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return { ...slot, error: error.message };
  }
}

export async function listEntries<T>(store: Store, kind: Kind<T>, scope?: Scope): Promise<(Entry<T> | BrokenEntry)[]> {
  const entries: (Entry<T> | BrokenEntry)[] = [];
  for (const slot of await listSlots(store, kind, scope)) entries.push(await tryEntry(kind, slot));
  return entries;
}

/** Where a save under this name goes, and what it would replace. It refuses to replace a broken file. */
export async function slotToSave<T>(
  store: Store,
  kind: Kind<T>,
  name: string,
  scope: Scope,
): Promise<{ slot: Slot; previous?: Entry<T> }> {
  refusePath(kind.noun, name);
  const layer = scope === 'project' ? projectLayerFor(store) : store.own[kind.home];
  const slot = await slotIn(layer, kind, name);
  if (slot) return { slot, previous: await readEntry(kind, slot) };
  return { slot: newSlot(layer, kind, name) };
}

/** For a name that is known to be free. */
export function newSlot(layer: Layer, kind: Kind<unknown>, name: string): Slot {
  checkNewName(kind.noun, name, kind.names);
  return { name, path: join(layer.folder, kind.subfolder, `${name}.json`), layer };
}

/** Call this under the store's lock. What the user saves into a project is trusted as saved, unless told otherwise. */
export async function writeEntry<T>(store: Store, kind: Kind<T>, slot: Slot, value: T, trusted = true): Promise<void> {
  const text = await storableJson(value, `The ${kind.noun} "${slot.name}"`, kind.shape);
  if (slot.layer.scope === 'user') return writeStored(slot.path, text, 'private');
  checkInsideProject(slot.layer, slot.path);
  await writeStored(slot.path, text, 'shared');
  if (trusted) await setTrust(store.folders, [{ path: slot.path, text }]);
}

export function removeEntry(slot: Slot): void {
  if (slot.layer.scope === 'project') checkInsideProject(slot.layer, dirname(slot.path));
  try {
    rmSync(slot.path, { force: true });
  } catch (error) {
    throw cannotWrite(slot.path, error);
  }
}
