import type { ToolCall } from './protocols.ts';

export interface Launch {
  command: [program: string, ...args: string[]];
  env?: Record<string, string>;
  /** Its configuration, by paths within the scratch home. */
  files?: Record<string, string>;
}

/** A program under measurement. */
export interface Contestant {
  name: string;
  installedBytes(): number;
  launch(url: string, prompt: string, home: string): Launch;
  /** How a model asks it for a file. */
  read(path: string): ToolCall;
}
