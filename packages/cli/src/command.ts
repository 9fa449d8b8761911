import type { NameKind, Session } from '@errand/api';
import type { Output } from './terminal/output.ts';
import type { StandardInput } from './terminal/stdin.ts';

/** Where the values of an argument or option come from, for completion and for asking. */
export interface Values {
  names?: NameKind;
  choices?: readonly string[];
}

export interface Argument extends Values {
  describe: string;
  /** `many` takes all the words that are left, and may be empty. */
  count?: 'optional' | 'many';
  hidden?: boolean;
}

export interface Option extends Values {
  describe: string;
  type: 'boolean' | 'string' | 'number' | 'list' | 'repeated';
  alias?: string;
}

export interface Flags {
  json: boolean;
  yes: boolean;
  quiet: boolean;
}

export interface Context {
  session: Session;
  flags: Flags;
  output: Output;
  stdin: StandardInput;
}

export interface Result {
  /** Printed with `--json`. */
  data?: unknown;
  /** Printed without `--json`. */
  text?: string;
  /** Set when the text is a file's worth, such as a patch, which escaping would corrupt. */
  isExact?: boolean;
  /** For stderr, unless `--quiet`. */
  note?: string;
  exitCode?: number;
}

type Choice<V> = V extends { choices: readonly (infer C)[] } ? C : string;
type ArgumentValue<A> = A extends { count: 'many' }
  ? string[]
  : Choice<A> | (A extends { count: 'optional' } ? undefined : never);
type OptionValue<O extends Option> = {
  boolean: boolean;
  string: Choice<O>;
  number: number;
  list: string[];
  repeated: string[];
}[O['type']];

type CamelCase<K> = K extends `${infer Head}-${infer Tail}` ? `${Head}${Capitalize<CamelCase<Tail> & string>}` : K;

interface Definition<A, O, Input> {
  /** The words that select it, without the slash. */
  name: string;
  alias?: string;
  summary: string;
  /** In order. */
  args?: A;
  /** An option that takes the place of all the arguments. */
  insteadOfArgs?: string;
  options?: O;
  examples: readonly string[];
  run(input: Input, context: Context): Promise<Result>;
}

export type Command = Definition<Record<string, Argument>, Record<string, Option>, Record<string, unknown>>;

/** Declares a command, deriving the type of its input from its arguments and options. */
export function command<const A extends Record<string, Argument>, const O extends Record<string, Option>>(
  definition: Definition<
    A,
    O,
    { [K in keyof A as string extends K ? never : K]: ArgumentValue<A[K]> } & {
      [K in keyof O as string extends K ? never : CamelCase<K> & string]?: OptionValue<O[K]>;
    }
  >,
): Command {
  return definition as unknown as Command;
}

export const GLOBAL_OPTIONS: Readonly<Record<string, Option>> = {
  json: { type: 'boolean', describe: 'Print the result as JSON' },
  yes: { type: 'boolean', alias: 'y', describe: 'Answer yes to confirmations' },
  quiet: { type: 'boolean', alias: 'q', describe: 'Print no progress or notes' },
  help: { type: 'boolean', alias: 'h', describe: 'Show help' },
};

export const ROOT_OPTIONS: Readonly<Record<string, Option>> = {
  script: { type: 'string', describe: 'Run a file of commands, one a line; - is standard input' },
  version: { type: 'boolean', alias: 'v', describe: 'Show the version' },
};

/** Starts the process that a background run lives in. */
export const BACKGROUND_FLAG = '--run-in-background';
