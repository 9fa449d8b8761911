import { nestsDeeper } from '../nesting.ts';
import { type Validator, type Violation, violation } from '../schema/validator.ts';
import { MIB, tooLarge } from '../text-file.ts';
import { UsageError } from '../usage-error.ts';

export const DOCUMENT_LIMIT: number = 4 * MIB;
export const DEPTH_LIMIT = 64;
/** The characters of text that a document may stand for, once its aliases are written out. */
export const EXPANDED_LIMIT: number = 64 * MIB;

/** Says what is wrong with a parsed document, or nothing when it is a `T`. */
export interface Shape<T> {
  (data: unknown): Promise<Violation | undefined> | Violation | undefined;
  /** Never set; it carries the type. */
  readonly type?: T;
}

export function shapeOf<T>(validator: Validator<T>): Shape<T> {
  return (data) => (validator(data) ? undefined : violation(validator.errors));
}

/** A stored file that can't be used. Its message names the file, the line and the field, and quotes no value. */
export class BrokenFileError extends UsageError {
  readonly problem: string;
  readonly line: number | undefined;

  constructor(path: string, problem: string, line?: number) {
    const place = line === undefined ? path : `${path}, line ${line}`;
    super(`${place}: ${problem}. Mend or remove the file; errand won't overwrite it.`);
    this.problem = problem;
    this.line = line;
  }
}

export async function parseJson<T>(text: string, path: string, shape: Shape<T>): Promise<T> {
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch {
    const { problem, line } = (await import('./locate.ts')).syntaxFault(text);
    throw new BrokenFileError(path, problem, line);
  }
  const lineOf = async (keys: string[]): Promise<number> => (await import('./locate.ts')).lineOfField(text, keys);
  const value = await checkDocument(data, path, shape, lineOf);
  const repeated = (text.match(KEY_END)?.length ?? 0) > keysIn(data) && (await import('./locate.ts')).repeatedKey(text);
  if (repeated) throw new BrokenFileError(path, repeated.problem, repeated.line);
  return value;
}

/** Fits the end of every key, and little else. Counting them spares most files a second, slower parse. */
const KEY_END = /"(?<![^\\]\\")\s*:/g;

function keysIn(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 0;
  const values = Object.values(value);
  return values.reduce((sum: number, inner) => sum + keysIn(inner), Array.isArray(value) ? 0 : values.length);
}

export async function checkDocument<T>(
  data: unknown,
  path: string,
  shape: Shape<T>,
  lineOf: (keys: string[]) => Promise<number | undefined>,
): Promise<T> {
  if (nestsDeeper(data, DEPTH_LIMIT)) throw new BrokenFileError(path, `it nests deeper than ${DEPTH_LIMIT} levels`);
  const found = await shape(data);
  if (!found) return data as T;
  const field = found.path.length > 0 ? `"${found.path.join('.')}"` : 'the whole file';
  const hint = field === '"version"' ? ' (a newer errand may have written it)' : '';
  throw new BrokenFileError(path, `${field} ${found.problem}${hint}`, await lineOf(found.path));
}

export function toJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

/** The text to store for a value. One that couldn't be read back is refused, since it would lock its user out. */
export async function storableJson<T>(value: T, what: string, shape: Shape<T>): Promise<string> {
  const text = toJson(value);
  if (Buffer.byteLength(text) > DOCUMENT_LIMIT) throw tooLarge(what, DOCUMENT_LIMIT);
  await parseJson(text, what, shape).catch((error: BrokenFileError) => {
    throw new UsageError(`${what} was not saved: ${error.problem}.`);
  });
  return text;
}
