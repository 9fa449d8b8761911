import {
  grantedMode,
  isInside,
  type Mode,
  narrowestMode,
  requireToolNames,
  type SettingsInForce,
  UsageError,
  without,
} from '@errand/core';
import { realFolder } from '../real-paths.ts';
import { checkFlags, type RunFlags } from '../task/request.ts';

const LIMIT_KEYS = ['maxTokens', 'maxCost', 'timeout'] as const;
const CEILING_KEYS = ['permissions', 'allow', 'deny', 'network', 'env', 'noSandbox', ...LIMIT_KEYS] as const;

/** What the user says when the server starts. No call can go beyond it. */
export interface CeilingFlags extends Pick<RunFlags, (typeof CEILING_KEYS)[number]> {
  root?: readonly string[];
}

/** For what a server or a worker is started with, so that a slip shows then and not at each step. */
export async function checkCeiling(flags: RunFlags): Promise<void> {
  checkFlags(flags);
  await requireToolNames([...(flags.allow ?? []), ...(flags.deny ?? [])]);
}

/** The settings can narrow the mode, but only a flag can widen it. */
function narrowed(mode: Mode, { granted }: SettingsInForce): Mode {
  return narrowestMode(mode, grantedMode(granted));
}

/** Where served agents may work, and what they may do there. */
export class Ceiling {
  readonly #flags: Omit<CeilingFlags, 'root'>;
  readonly #home: string;
  readonly roots: readonly string[];
  readonly mode: Mode;

  constructor(flags: CeilingFlags, home: string, roots: readonly string[], inForce: SettingsInForce) {
    this.#flags = without(flags, ['root']);
    this.#home = home;
    this.roots = roots;
    this.mode = flags.permissions ?? narrowed('workspace', inForce);
  }

  rootOf(folder: string): string | undefined {
    return this.roots.find((root) => isInside(root, folder));
  }

  /** The real path of a folder that a call names. */
  admit(typed = '.'): string {
    const folder = realFolder('cwd', typed, this.#home);
    if (this.rootOf(folder)) return folder;
    throw new UsageError(
      `cwd "${typed}" lies outside this server's roots (${this.roots.join(', ')}). Choose a folder under one, or ask the user to add --root.`,
    );
  }

  /** A run's flags with this ceiling in place of whatever it was allowed before. `inForce` is that of `cwd`. */
  impose(flags: RunFlags, cwd: string, inForce: SettingsInForce): RunFlags {
    const root = this.rootOf(cwd) ?? this.#home;
    return {
      ...without(flags, CEILING_KEYS),
      ...this.#flags,
      caps: LIMIT_KEYS.filter((key) => (this.#flags[key] ?? -1) !== -1),
      permissions: this.#flags.permissions ?? narrowed(this.mode, inForce),
      cwd,
      moved: cwd === this.#home ? undefined : { from: this.#home, root },
    };
  }
}
