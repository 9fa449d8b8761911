import type { ToolCall } from './protocols.ts';

export interface Launch {
  command: [program: string, ...args: string[]];
  env?: Record<string, string>;
  /** Its configuration, by paths within the scratch home. */
  files?: Record<string, string>;
}

export interface Delegation {
  /** The configuration that makes it a lead, laid over that of its launch. */
  files: Record<string, string>;
  /** How a model gives a task to a child. */
  start(prompt: string): ToolCall;
  /** If starting a child doesn't wait for it: the calls that do, given the request that follows the starts. */
  wait?(request: string): ToolCall[];
}

/** A program under measurement. */
export interface Contestant {
  name: string;
  installedBytes(): number;
  launch(url: string, prompt: string, home: string): Launch;
  /** How a model asks it for a file. */
  read(path: string): ToolCall;
  delegation?: Delegation | undefined;
}
