import type { Readable, Writable } from 'node:stream';

export interface CommandResult {
  /** null when it was ended. */
  exitCode: number | null;
  timedOut: boolean;
  /** stdout and stderr together, redacted and within the cap. When cut, it says where the whole is. */
  output: string;
  /** When the sandbox seems to be why it failed: the cause, and the flag that lifts it. */
  hint?: string | undefined;
}

export interface RunningProgram {
  stdin: Writable;
  stdout: Readable;
  stderr: Readable;
  exited: Promise<void>;
  /** Ends it and all that it started: TERM, then KILL. */
  stop(): Promise<void>;
}

/** Where one step's commands run. Making one costs nothing until it is used. */
export interface Sandbox {
  /** Why no command can run here, with a one-line remedy; undefined when they can. */
  obstacle(): Promise<string | undefined>;
  /** Lets it get ready for a first command while the model is being asked. */
  expectCommands(): void;
  /** Runs a bash command in the working directory. It asks no permission: that is the caller's business. */
  run(command: string, options: { timeoutSeconds: number; signal: AbortSignal }): Promise<CommandResult>;
  /** Starts a long-lived program, such as a language server, which can't change the workspace. */
  start(argv: readonly string[], options: { env: Readonly<Record<string, string>> }): Promise<RunningProgram>;
  /** Ends what still runs, and removes the private temp folder. */
  close(): Promise<void>;
}
