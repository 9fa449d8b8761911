import { resolve } from 'node:path';
import {
  boundProfile,
  getSlot,
  narrowestMode,
  openModel,
  requireToolNames,
  resolveProfile,
  type Scope,
  type Store,
  slotToSave,
  textOf,
  UsageError,
  withoutUndefined,
} from '@errand/core';
import { answerFailure, FailureError, loadOutputSchema, readSchemaFile } from '@errand/runner';
import { askForPrompt, ROLES, SUBAGENTS, type Subagent, subagentToolLimit } from '@errand/subagents';
import { findAgent } from './agent-files/find.ts';
import type { AgentRow } from './agent-files/list.ts';
import { type Change, changeStore, type Saved, saveEntry } from './change.ts';
import { type Listed, whereabouts } from './listing.ts';
import type { SaveOptions } from './profiles/save.ts';
import { profileToolLimits } from './profiles/tool-lists.ts';
import { modelAccess, type Session } from './session.ts';
import { checkLimits } from './task/request.ts';
import { deleteUnused } from './users.ts';
import { type Reach, wideningQuestions } from './widening.ts';

const TRY_MANUAL = 'Nothing was saved. Try again, or write the prompt yourself with manual mode.';

export interface SubagentDraft
  extends SaveOptions,
    Pick<
      Subagent,
      | 'description'
      | 'tools'
      | 'deny'
      | 'permissions'
      | 'maxTurns'
      | 'maxTokens'
      | 'maxCost'
      | 'mcpServers'
      | 'role'
      | 'isolated'
      | 'subagents'
      | 'peers'
    > {
  name: string;
  profile: string;
  mode: 'manual' | 'auto';
  /** The prompt, or in auto mode the description to write it from. Left out there, the stored description serves again. */
  text?: string | undefined;
  /** The path of a JSON Schema, whose content is stored. */
  outputSchema?: string | undefined;
  /** A stored subagent whose other fields are kept. */
  base?: Subagent | undefined;
}

export async function saveSubagent(session: Session, given: SubagentDraft, signal: AbortSignal): Promise<Saved> {
  checkLimits(given);
  await requireToolNames([...(given.tools ?? []), ...(given.deny ?? [])]);
  const file = given.outputSchema;
  const draft = {
    ...given,
    outputSchema: file === undefined ? file : await storableSchema(resolve(session.cwd, file)),
  };
  if (draft.mode === 'manual') return changeStore(session, (store) => planSubagent(store, draft));
  // The model costs money, so the questions come before it.
  const { questions, profile, text } = await planSubagent(session.store, draft);
  for (const question of questions) await session.confirm(question);
  const written = await writePrompt(session, profile, draft.scope ?? 'user', text, signal);
  return changeStore(session, (store) => planSubagent(store, draft, written), questions);
}

/** `written` is the prompt that a model wrote from the draft's text. */
export async function planSubagent(
  store: Store,
  draft: Omit<SubagentDraft, 'outputSchema'> & Pick<Subagent, 'outputSchema'>,
  written?: string,
): Promise<Change<Saved> & { profile: string; text: string }> {
  const { name, mode, scope = 'user', text: typed, profile: bound, base, ...options } = draft;
  const place = await slotToSave(store, SUBAGENTS, name, scope);
  const previous = place.previous?.value;
  const profile = (await boundProfile(store, bound, scope)).name;
  const kept = mode === 'auto' && typed === undefined ? previous : base;
  const role = options.role && ROLES[options.role];
  const text = typed ?? base?.systemPrompt ?? kept?.generatedFrom ?? role?.prompt ?? '';
  if (text.trim() === '') {
    throw new UsageError(
      `The ${mode === 'auto' ? 'description' : 'prompt'} is empty. Give it in quotes after "${mode}", or with --file FILE.`,
    );
  }
  const updatedAt = new Date().toISOString();
  const createdAt = previous?.createdAt ?? updatedAt;
  const main = { name: place.slot.name, profile, mode, systemPrompt: written ?? text, createdAt, updatedAt };
  const subagent: Subagent = {
    // This spread only puts the main fields first in the file.
    ...main,
    description: role?.description,
    ...(mode === 'auto' && { description: text, generatedFrom: text }),
    ...kept,
    ...withoutUndefined(options),
    ...main,
  };
  const reach = (one: Subagent): Promise<Reach> => reachOf(store, one, scope);
  return {
    profile,
    text,
    questions: previous
      ? wideningQuestions(`subagent "${main.name}"`, await reach(previous), await reach(subagent))
      : [],
    make: () => saveEntry(store, SUBAGENTS, place, subagent),
  };
}

async function storableSchema(path: string): Promise<Subagent['outputSchema']> {
  const schema = await readSchemaFile(path);
  await loadOutputSchema({ name: path, schema });
  return schema;
}

async function reachOf(store: Store, subagent: Subagent, scope: Scope): Promise<Reach> {
  const role = subagent.role && ROLES[subagent.role];
  const {
    profile,
    deny,
    mcpServers = [],
    permissions,
    tools = role?.tools && [...role.tools],
    subagents = role?.delegates ? '*' : [],
    peers,
  } = subagent;
  const mode = narrowestMode(permissions, role?.permissions);
  const powers = [
    ...[subagents].flat().map((name) => `delegating to ${name}`),
    ...(peers ? ['messaging other runs'] : []),
    ...(role?.lands || role?.isolation === 'discard' ? [] : ['changing any file']),
  ];
  const bound = profile && (await boundProfile(store, profile, scope).catch(() => undefined));
  const inherited = bound ? await profileToolLimits(store, bound.name, bound.value, scope) : [];
  return {
    mode,
    mcpServers,
    powers,
    limits: [{ ...subagentToolLimit('', { tools, mcpServers }), disabled: deny }, ...inherited],
  };
}

async function writePrompt(
  session: Session,
  profile: string,
  scope: Scope,
  description: string,
  signal: AbortSignal,
): Promise<string> {
  const resolved = await resolveProfile(session.store, profile, scope);
  const model = await openModel(resolved, modelAccess(session)).catch((error: unknown) => {
    throw error instanceof UsageError ? new UsageError(`${error.message} ${TRY_MANUAL}`) : error;
  });
  const outcome = await askForPrompt(model, description, {
    signal,
    notify(notice): void {
      if (notice.type === 'warning') session.warn(notice.message);
      else if ('failure' in notice) session.warn(`${notice.failure.message} Trying again.`);
    },
  });
  const failure = answerFailure(outcome, signal);
  if (failure) throw new FailureError({ ...failure, message: `${failure.message} ${TRY_MANUAL}` });
  return outcome.type === 'reply' ? textOf(outcome.reply.message).trim() : '';
}

export async function listSubagents({ store }: Session): Promise<AgentRow[]> {
  return (await import('./agent-files/list.ts')).listAgents(store);
}

export async function showSubagent({ store }: Session, name: string, scope?: Scope): Promise<Subagent & Listed> {
  const entry = await findAgent(store, name, scope);
  return { mode: 'manual', ...entry.value, ...whereabouts(entry) };
}

export async function deleteSubagent(session: Session, name: string, scope?: Scope): Promise<void> {
  await deleteUnused(session, SUBAGENTS, await getSlot(session.store, SUBAGENTS, name, scope));
}
