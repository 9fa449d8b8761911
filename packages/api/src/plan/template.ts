import { jsonOrText, replaceNumbers, textOrJson, tooLarge, UsageError } from '@errand/core';
import { type StepRecord, valueAt } from '@errand/runner';
import { INPUT_LIMIT } from '../task/inputs.ts';

/** A mention of an earlier step's result: its output, or with `keys`, a part of its data. */
export interface Reference {
  step: string;
  keys: string[] | undefined;
}

type Result = Pick<StepRecord, 'output' | 'data'>;

const STEP_PLACEHOLDER = /\{(previous(?:\.(?:output|data)\b[^{}\s]*)?|steps\.[^{}\s]+)\}/g;
const ITEM_PLACEHOLDER = /\{item((?:\.[\w\u00c0-\uffff-]+)*)\}/g;
const CONDITION =
  /^(?:(!)\s*)?\{?(previous|(?:previous|steps)\.[\w.\u00c0-\uffff-]+)\}?(?:\s*(==?|!=|>=?|<=?)\s*(.*))?$/s;
/** Taken as text to compare with, a second test or reference would never match, and the step would be skipped unnoticed. */
const NO_VALUE = /&&|\|\||^=|(?:^|[\s{!(])(?:steps\.\w|previous(?:\}|\.data|\.output))/;

function reference(text: string, previous: string | undefined): Reference {
  const [start, ...rest] = text.split('.');
  const step = start === 'previous' ? previous : rest.shift();
  const [part = 'output', ...keys] = rest;
  if (step === undefined)
    throw new UsageError(
      '{previous} means the step before, so it can stand only after the first step of a chain. Use {steps.ID}.',
    );
  if (part !== 'data' && (part !== 'output' || keys.length > 0))
    throw new UsageError(`{${text}} is not a reference. Write {steps.ID} or {steps.ID.data.FIELD}.`);
  return { step, keys: part === 'data' ? keys : undefined };
}

function resolved({ step, keys }: Reference, resultOf: (id: string) => Result): unknown {
  const value = keys ? valueAt(resultOf(step).data, keys) : resultOf(step).output;
  if (value === undefined)
    throw new UsageError(
      `The data of the step "${step}" has no ${keys?.join('.')}. Make its schema require that field.`,
    );
  return value;
}

export function referencesIn(task: string, previous: string | undefined): Reference[] {
  return [...task.matchAll(STEP_PLACEHOLDER)].map(([, text = '']) => reference(text, previous));
}

/** One pass with a function, so what is put in is neither expanded again nor read for `$&`. */
function filled(
  text: string,
  placeholder: RegExp,
  what: string,
  fill: (inner: string, whole: string) => unknown,
): string {
  let length = text.length;
  return text.replace(placeholder, (whole, inner: string) => {
    const value = textOrJson(fill(inner, whole));
    length += value.length - whole.length;
    if (length > INPUT_LIMIT) throw tooLarge(`With ${what} in it, the task`, INPUT_LIMIT);
    return value;
  });
}

export function withResults(task: string, previous: string | undefined, resultOf: (id: string) => Result): string {
  return filled(task, STEP_PLACEHOLDER, 'the earlier results', (text) => resolved(reference(text, previous), resultOf));
}

export function mentionsItem(text: string): boolean {
  return text.search(ITEM_PLACEHOLDER) >= 0;
}

const withNumbersAsText = (line: string): unknown => JSON.parse(replaceNumbers(line, (number) => `"${number}"`));

/** A value as JSON, with the numbers of its twin from `withNumbersAsText`. */
function exactJson(value: unknown, twin: unknown): string {
  if (typeof value === 'number') return twin as string;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const part = (key: string): string => exactJson(valueAt(value, [key]), valueAt(twin, [key]));
  const keys = Object.keys(value);
  return Array.isArray(value) ? `[${keys.map(part)}]` : `{${keys.map((key) => `${JSON.stringify(key)}:${part(key)}`)}}`;
}

/** `{item}` is the line, and `{item.FIELD}` a field of a line that is JSON. */
export function withItem(text: string, line: string): string {
  const record = jsonOrText(line);
  let twin: unknown;
  return filled(text, ITEM_PLACEHOLDER, 'the item', (path, whole) => {
    if (path === '') return typeof record === 'string' ? record : line;
    const keys = path.slice(1).split('.');
    const value = valueAt(record, keys);
    if (value === undefined) throw new UsageError(`it is not a JSON record with the field of ${whole}`);
    if (typeof value === 'string') return value;
    twin ??= withNumbersAsText(line);
    return exactJson(value, valueAt(twin, keys));
  });
}

export interface Condition {
  reference: Reference;
  /** The value that it is tested for being equal to, or not, as typed. */
  compared: string | undefined;
  /** Whether that value may be the length of a list. */
  isCount: boolean;
  holds(resultOf: (id: string) => Result): boolean;
}

export function condition(text: string, previous: string | undefined): Condition {
  const [, negation, subject, operator, operand = ''] = CONDITION.exec(text.trim()) ?? [];
  const isOrder = /[<>]/.test(operator ?? '');
  const unquoted = /^(["'])(.*)\1$/s.exec(operand)?.[2];
  if (
    subject === undefined ||
    (operator && operand === '') ||
    (isOrder && !Number.isFinite(Number(operand))) ||
    (unquoted === undefined && NO_VALUE.test(operand))
  ) {
    throw new UsageError(
      `"${text.trim().slice(0, 200)}" is not a condition. Write one test, such as steps.lint.data.passed == true, against a fixed value and with ==, !=, <, <=, > or >=.`,
    );
  }
  const found = reference(subject, previous);
  const isCount = /^\d+$/.test(operand);
  const test = (value: unknown): boolean => {
    if (!operator) return Array.isArray(value) ? value.length > 0 : Boolean(value);
    if (!isOrder && isCount && Array.isArray(value)) return (value.length === Number(operand)) !== (operator === '!=');
    if (!isOrder)
      return (
        (textOrJson(value).trim() === (unquoted ?? operand) || value === jsonOrText(operand)) !== (operator === '!=')
      );
    const size = Array.isArray(value) ? value.length : typeof value === 'string' ? jsonOrText(value) : value;
    // To call the test false would skip the step, and pass the run, on an answer that nobody understood.
    if (typeof size !== 'number')
      throw new UsageError(
        `"${text}" needs a number or a list, but the step "${found.step}" gave ${JSON.stringify(value).slice(0, 80)}. Make its schema require one.`,
      );
    const difference = size - Number(operand);
    return (operator.endsWith('=') && difference === 0) || (operator.startsWith('<') ? difference < 0 : difference > 0);
  };
  return {
    reference: found,
    compared: operator && !isOrder ? (unquoted ?? operand) : undefined,
    isCount,
    holds: (resultOf) => test(resolved(found, resultOf)) !== Boolean(negation),
  };
}
