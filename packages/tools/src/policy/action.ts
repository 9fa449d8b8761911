/** Where a path lies. A hidden one is on the hidden list; a protected one is in `.git` or `.errand`. */
export type Zone = 'workspace' | 'outside' | 'protected' | 'hidden';

export interface PathAction {
  kind: 'path';
  tool: string;
  /** Absolute, with links resolved. */
  path: string;
  /** The same path as it was asked for, links and all. Deny rules look at it too. */
  asked?: string | undefined;
  zone: Zone;
  /** In the hidden zone, the entry of the list that the path is or lies in. */
  hiddenRoot?: string | undefined;
}

export interface ShellCommand {
  /** One simple command, with its words joined by spaces. */
  text: string;
  /** What else a deny rule should take it for: without its folder, its variables, `env` or `xargs`. */
  disguises: string[];
}

export interface ShellAction {
  kind: 'shell';
  tool: 'bash';
  commands: ShellCommand[];
  /** It redirects to a file, sets variables or the like, so that its commands are not all that it does. */
  doesMore: boolean;
  /** What it runs can't be known beforehand. */
  isOpaque: boolean;
}

export interface HostAction {
  kind: 'host';
  tool: 'fetch_url';
  /** As in `URL.hostname`. */
  host: string;
  port: number;
  /** It is, or resolves to, an address that isn't on the public internet. */
  isPrivate: boolean;
}

export interface CallAction {
  kind: 'call';
  tool: string;
  readOnly: boolean;
}

/** What a call is about to do, in the terms that the policy judges. */
export type Action = PathAction | ShellAction | HostAction | CallAction;
