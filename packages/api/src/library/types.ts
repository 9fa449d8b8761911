// The library's promise to its users, shipped as it is. It imports nothing, and the compiler holds the code to it.

export interface ErrandOptions {
  /** By default, the process's. */
  cwd?: string;
  /** Where keys and `ERRAND_HOME` are read from. By default, `process.env`. */
  env?: Readonly<Record<string, string | undefined>>;
  /** By default warnings are dropped. The library never prints. */
  onWarning?(message: string): void;
  /** Answers what the CLI would ask before a delete or a widening save. Only `true` agrees. */
  confirm?(question: string): boolean | Promise<boolean>;
}

export interface CustomTool {
  description: string;
  /** A JSON Schema for an object. Calls are checked against it. */
  parameters: Record<string, unknown>;
  /** Such a tool runs beside other reads, and in `read-only` mode too. */
  readOnly?: boolean;
  /** Anything but a text is sent as JSON. What it throws goes to the model as an error. */
  // biome-ignore lint/suspicious/noExplicitAny: the schema gives the type, and the caller may declare it
  run(args: any, context: { signal: AbortSignal }): unknown;
}

export type Permissions = 'read-only' | 'ask' | 'workspace' | 'full';

/** As the flags of `/run resume`. Times are in seconds, and -1 is no limit. */
export interface RunOptions {
  maxTurns?: number;
  maxTokens?: number;
  maxCost?: number;
  timeout?: number;
  profile?: string;
  model?: string;
  team?: string;
  orchestration?: 'low' | 'standard';
  concurrency?: number;
  failFast?: boolean;
  permissions?: Permissions;
  allow?: string[];
  deny?: string[];
  network?: boolean;
  env?: string[];
  noSandbox?: boolean;
  checkTimeout?: number;
  /** The workers' Redis or Valkey URL, in place of ERRAND_QUEUE. */
  queue?: string;
  /** Ends the run as `interrupted`. */
  signal?: AbortSignal;
  /** In `ask` mode, whether an agent may do something. Only `true` is a yes. */
  approve?(agent: string, description: string): boolean | Promise<boolean>;
  customTools?: Record<string, CustomTool>;
}

/** As the flags of `/task`. */
export interface TaskOptions extends RunOptions {
  cwd?: string;
  tools?: string[];
  /** Paths, or texts and images that are already in memory. */
  inputs?: (string | { name: string; content: string | Uint8Array })[];
  outputSchema?: Record<string, unknown>;
  failOn?: string[];
  check?: string;
  isolated?: boolean;
  base?: string;
  noMerge?: boolean;
  /** A worker's name, or `any`. */
  worker?: string;
  /** With `worker`, one of the worker's own projects, or `none`. */
  project?: string;
  fork?: string;
  step?: string;
  projectRef?: string;
  agentScope?: 'user' | 'project' | 'both';
  confirmProjectAgents?: boolean;
  record?: string;
}

export interface Usage {
  inputTokens: number;
  outputTokens: number;
  cacheReadTokens: number;
  cacheWriteTokens: number;
  costUsd: number | null;
}

export interface Failure {
  kind: string;
  message: string;
  httpStatus?: number;
}

export type Status = 'queued' | 'running' | 'succeeded' | 'partial' | 'failed' | 'interrupted';

export interface StepRecord {
  id: string;
  name: string;
  parent?: string;
  agent: string;
  task: string;
  status: Status | 'skipped';
  output: string;
  data: unknown;
  turns: number;
  profile: string;
  model: string;
  usage: Usage;
  changedFiles: string[];
  denials: { tool: string; reason: string }[];
  merge: object | null;
  failure: Failure | null;
}

export interface RunRecord {
  runId: string;
  status: Status;
  /** The CLI's exit code; null until the run ends. */
  exitCode: number | null;
  output: string;
  failure: Failure | null;
  usage: Usage;
  startedAt: string;
  endedAt: string | null;
  steps: StepRecord[];
}

/** A line of `--events`. Which of the optional fields it has depends on its type. */
export interface RunEvent {
  type: string;
  at: string;
  seq: number;
  runId: string;
  step?: string;
  agent?: string;
  turn?: number;
  call?: string | { name: string; arguments: string };
  message?: string | { role: string; content: object[] };
  usage?: Usage;
  failure?: Failure | null;
  data?: unknown;
}

/** Await it for the record, whatever the outcome. It rejects only where the CLI would exit with 2. */
export interface Run extends Promise<RunRecord> {
  /** The events from now on, so call it before awaiting anything to get them all. */
  events(): AsyncIterable<RunEvent>;
}

export interface Stored {
  name: string;
  path: string;
}

export interface SubagentDraft {
  profile: string;
  /** With a role, it may be left out. */
  prompt?: string;
  description?: string;
  role?:
    | 'explore'
    | 'research'
    | 'code'
    | 'documentor'
    | 'evaluate'
    | 'sanity_check'
    | 'review'
    | 'vision'
    | 'orchestrator';
  tools?: string[];
  deny?: string[];
  permissions?: Permissions;
  mcpServers?: string[];
  subagents?: string[];
  peers?: boolean;
  isolated?: boolean;
  maxTurns?: number;
  maxTokens?: number;
  maxCost?: number;
}

export interface ModelDraft {
  provider: string;
  model: string;
  baseUrl?: string;
  keyEnv?: string;
  /** As `--set`: `retries=3`, `modelparam.temperature=0`. */
  set?: string[];
}

export interface Errand {
  task(subagent: string, goal: string, options?: TaskOptions): Run;
  /** A plan's path, or the plan itself. */
  plan(plan: string | object, options?: TaskOptions): Run;
  /** One step for each item, as `--each`. */
  batch(subagent: string, goal: string, items: readonly unknown[], options?: TaskOptions): Run;
  resume(runId: string, options?: RunOptions & { message?: string; step?: string }): Run;
  profiles: {
    saveModel(name: string, draft: ModelDraft): Promise<Stored>;
    saveBalancer(name: string, policy: 'failover' | 'roundrobin', members: string[]): Promise<Stored>;
    list(): Promise<Stored[]>;
    show(name: string): Promise<Stored & Record<string, unknown>>;
    delete(name: string): Promise<void>;
  };
  subagents: {
    save(name: string, draft: SubagentDraft): Promise<Stored>;
    list(): Promise<Stored[]>;
    show(name: string): Promise<Stored & { systemPrompt: string; profile?: string }>;
    delete(name: string): Promise<void>;
  };
  runs: {
    list(limit?: number): Promise<Omit<RunRecord, 'steps'>[]>;
    status(runId: string): Promise<RunRecord>;
    log(runId: string, options?: { follow?: boolean; signal?: AbortSignal }): AsyncIterable<RunEvent>;
    wait(runId: string, signal?: AbortSignal): Promise<RunRecord>;
    stop(runId: string, step?: string): Promise<RunRecord>;
    send(runId: string, message: string, step?: string): Promise<unknown>;
  };
}

export declare function openErrand(options?: ErrandOptions): Promise<Errand>;

/** A fault in the request or the configuration. Its message names the cause and the next move. */
export declare class UsageError extends Error {}
