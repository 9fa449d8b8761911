import { mkdirSync } from 'node:fs';
import { parse } from 'node:path';
import {
  cannotWrite,
  errorMessage,
  type Folders,
  getEntry,
  PRIVATE_FOLDER,
  PROFILES,
  readTrust,
  type SettingsInForce,
  settingsInForce,
  tempObstacle,
  trustedProgram,
  tryWriting,
  UsageError,
  withStoreLock,
} from '@errand/core';
import { readRecord, runIds } from '@errand/runner';
import { buildPolicy, openGroup, openSandbox, Redactor, type ToolSetup, Unavailable } from '@errand/tools';
import { type Session, userSettings } from '../session.ts';
import { learnSecrets } from '../task/known-secrets.ts';
import { type Finding, finding } from './finding.ts';
import { checkRules } from './rules.ts';
import { checkEntries } from './stored.ts';

/** Checks all that a task depends on. It calls no model, and contacts nothing that an untrusted file names. */
export async function diagnose(session: Session, signal: AbortSignal): Promise<Finding[]> {
  const { store } = session;
  let inForce = await settingsInForce({ ...store, projects: [] }, {});
  const findings = [
    await finding('folders', () => checkFolders(store.folders)),
    await finding('trust', () => readTrust(store.folders).then(() => 'readable')),
    await finding('settings', async () => {
      const stray = (await store.own.config.list('')).find((name) => /^settings\.ya?ml$/i.test(name));
      if (stray)
        throw new UsageError(`${stray} in ${store.folders.config} is not read. Move what it says to settings.json.`);
      inForce = await settingsInForce(store, await userSettings(session));
      if (inForce.defaultProfile !== undefined) await getEntry(store, PROFILES, inForce.defaultProfile);
      return 'valid';
    }),
    await finding('rules', () =>
      checkRules(session.cwd, inForce.toolLimits, [...inForce.granted, ...inForce.narrowing]),
    ),
    ...(await checkEntries(session, signal)),
    ...(await checkRuns(session)),
    ...(await checkTools(session, inForce, signal)),
    await finding('git', () => checkGit(session)),
  ];
  signal.throwIfAborted();
  return findings;
}

async function checkFolders(folders: Folders): Promise<string> {
  const paths = [...new Set(Object.values(folders))];
  for (const path of paths) {
    try {
      mkdirSync(path, { recursive: true, mode: PRIVATE_FOLDER });
      tryWriting(path);
    } catch (error) {
      throw cannotWrite(path, error);
    }
  }
  const obstacle = tempObstacle();
  if (obstacle) throw new UsageError(obstacle);
  return withStoreLock(folders, async () => paths.join(', '));
}

async function checkRuns({ store: { folders } }: Session): Promise<Finding[]> {
  const ids = runIds(folders);
  const problems: Finding[] = [];
  for (const id of ids) {
    const found = await finding(`run ${id}`, async () => (await readRecord(folders, id)).status);
    if (found.status !== 'ok') problems.push(found);
  }
  return problems.length > 0 ? problems : [{ subject: 'runs', status: 'ok', detail: `${ids.length} stored` }];
}

async function checkTools(session: Session, { services }: SettingsInForce, signal: AbortSignal): Promise<Finding[]> {
  const { cwd, env, warn, store } = session;
  const redactor = new Redactor();
  // A file that can't be read has a finding of its own.
  const settings = await userSettings(session).catch(() => ({}));
  const keyFiles = await learnSecrets(store, env, settings, services, redactor).catch(() => []);
  const setup: ToolSetup = {
    cwd,
    env,
    warn,
    services,
    folders: store.folders,
    policy: await buildPolicy({ cwd, granted: [], narrowing: [], toolLimits: [] }),
    shell: { confined: true, network: false, passEnv: [] },
    keyFiles,
    redactor,
  };
  const sandbox = openSandbox(setup);
  const opens = async (group: string): Promise<string> => {
    const { tools, start, close } = await openGroup(group, setup, sandbox).catch((error: unknown) => {
      throw error instanceof Unavailable ? new UsageError(error.message) : error;
    });
    try {
      await start?.(signal);
    } catch (error) {
      throw new UsageError(redactor.text(errorMessage(error)));
    } finally {
      await close?.();
    }
    return `offers ${Object.keys(tools).length === 1 ? Object.keys(tools) : `${Object.keys(tools).length} tools`}`;
  };
  const findings = [
    await finding('sandbox', async () => {
      await opens('bash');
      const { exitCode, output } = await sandbox.run('true', {
        timeoutSeconds: 10,
        signal,
      });
      if (exitCode !== 0) throw new UsageError(`A command can't run in it: ${output.trim()} See docs/security.md.`);
      return 'commands run confined';
    }),
  ];
  if (services.search) findings.push(await finding('search', () => opens('web_search')));
  if (services.languageServers.size > 0) findings.push(await finding('language servers', () => opens('lsp')));
  for (const name of services.mcpServers.keys())
    findings.push(await finding(`MCP server ${name}`, () => opens(`mcp__${name}`)));
  await sandbox.close();
  return findings;
}

async function checkGit(session: Session): Promise<string> {
  const { execa } = await import('execa');
  const git = trustedProgram('git', session);
  const ran = git && (await execa(git, ['--version'], { reject: false, cwd: parse(process.execPath).root }));
  if (!ran || ran.failed)
    throw new UsageError(
      "git can't be run. Install it: --project-ref needs it, and so does telling tracked files from secrets.",
    );
  return ran.stdout;
}
