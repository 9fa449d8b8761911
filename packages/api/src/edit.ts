import { existsSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import {
  asFields,
  BrokenFileError,
  boundProfile,
  DOCUMENT_LIMIT,
  getSlot,
  jsonOrNothing,
  type Kind,
  PROFILES,
  parseJson,
  readText,
  requireToolNames,
  type Scope,
  type Slot,
  sameName,
  UsageError,
  withStoreLock,
  writeEntry,
  writeStored,
} from '@errand/core';
import { SUBAGENTS } from '@errand/subagents';
import { checkProfile } from './profiles/rules.ts';
import type { Session } from './session.ts';

export interface EditOptions {
  /** Lets the user change the file, and resolves when they are done. */
  editor(path: string): Promise<void>;
  /** Start from this file, such as a draft that was refused, in place of what is stored. */
  from?: string | undefined;
  scope?: Scope | undefined;
}

/** Resolves to whether anything changed. The user edits a draft, so the stored file is never invalid. */
async function edit<T>(
  { store, cwd }: Session,
  kind: Kind<T>,
  name: string,
  { editor, from, scope }: EditOptions,
  accept: (edited: T, slot: Slot, original: string) => Promise<T>,
): Promise<boolean> {
  const slot = await getSlot(store, kind, name, scope);
  const original = await slot.layer.read(slot.path);
  const start = from === undefined ? original : readText(resolve(cwd, from), DOCUMENT_LIMIT);
  const draft = join(store.folders.data, 'drafts', `${slot.name}-${Date.now().toString(36)}${process.pid}.json`);
  await writeStored(draft, start, 'private');
  let text: string | undefined;
  try {
    await editor(draft).catch((error: unknown) => {
      text = readText(draft, DOCUMENT_LIMIT);
      throw error;
    });
    text = readText(draft, DOCUMENT_LIMIT);
    if (text !== original) {
      const edited = await parseJson(text, draft, kind.shape);
      await withStoreLock(store.folders, async () => {
        if ((await slot.layer.read(slot.path)) !== original)
          throw new UsageError(`${slot.path} changed while you were editing.`);
        await writeEntry(
          store,
          kind,
          slot,
          await accept(edited, slot, original),
          await slot.layer.trusts(slot.path, original),
        );
      });
    }
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    if (text === original || !existsSync(draft)) {
      rmSync(draft, { force: true });
      throw error;
    }
    const cause =
      error instanceof BrokenFileError
        ? `Your edit is not valid: ${error.line ? `line ${error.line}: ` : ''}${error.problem}.`
        : error.message;
    throw new UsageError(
      `${cause} Nothing was changed, and your text is kept in ${draft}\nTo go on: /${kind.noun} edit ${slot.name} --from "${draft}"`,
    );
  }
  rmSync(draft, { force: true });
  return text !== original;
}

export function editProfile(session: Session, name: string, options: EditOptions): Promise<boolean> {
  return edit(session, PROFILES, name, options, async (profile, slot) => {
    await checkProfile(session.store, slot, profile);
    return profile;
  });
}

export function editSubagent(session: Session, name: string, options: EditOptions): Promise<boolean> {
  return edit(session, SUBAGENTS, name, options, async (subagent, slot, original) => {
    // A file that was copied or renamed by hand still holds its old name, which is no attempt to rename it.
    const { name = slot.name } = subagent;
    if (!sameName(name, slot.name) && name !== asFields(jsonOrNothing(original)).name)
      throw new UsageError(`"name" must stay "${slot.name}". To rename, save a new subagent.`);
    if (subagent.profile !== undefined) await boundProfile(session.store, subagent.profile, slot.layer.scope);
    // Names that came with the file may be another tool's; only new ones can be slips.
    await requireToolNames((subagent.tools ?? []).filter((tool) => !original.includes(JSON.stringify(tool))));
    return { ...subagent, ...(subagent.name && { name: slot.name }), updatedAt: new Date().toISOString() };
  });
}
