import { shortened, withinTime } from '@errand/core';
import { Ajv, type ErrorObject, type Options, type ValidateFunction } from 'ajv';
import { Ajv2019 } from 'ajv/dist/2019.js';
import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import type { Schema } from './output-schema.ts';

const ROOT = 'output';
const MOST_PROBLEMS = 10;
const LONGEST_PROBLEM = 2000;
/** A `pattern` can take for ever on the right text, and the schema may be a stranger's. */
export const VALIDATION_MS = 5000;
export const COMPILATION_MS = 10_000;

export interface CompiledSchema {
  schema: Schema;
  problems(data: unknown): string | undefined;
  /** Whether the part of the schema at this JSON pointer accepts a value. */
  accepts(location: string, value: unknown): boolean;
}

export async function compileSchema({ $schema, ...schema }: Schema): Promise<CompiledSchema> {
  const draft = String($schema ?? (JSON.stringify(schema).includes('"items":[') ? 'draft-07' : '2020'));
  // Strictness refuses a misspelt keyword, which would otherwise check nothing.
  const options: Options = {
    allErrors: true,
    strict: false,
    strictSchema: true,
    logger: false,
    ownProperties: true,
    allowMatchingProperties: true,
    // Written out at each use, a definition makes the code grow as the square of the schema.
    inlineRefs: false,
  };
  const ajv = draft.includes('2020')
    ? new Ajv2020(options)
    : draft.includes('2019')
      ? new Ajv2019(options)
      : new Ajv(options);
  addFormats(ajv);
  ajv.addVocabulary([
    ...new Set(JSON.stringify(schema).match(/(?<=")(x-[\w-]+|example|propertyOrdering|markdownDescription)(?=":)/g)),
  ]);
  if (schema.$async) throw new Error('$async is not supported');
  const at = (location: string): ValidateFunction =>
    ajv.getSchema(`${ROOT}#${encodeURI(location)}`) as ValidateFunction;
  const validate = tried(() => ajv.addSchema(schema, ROOT).getSchema(ROOT) as ValidateFunction);
  /** A result is checked when it is submitted and again when it is judged, and no timer fires in between. */
  let givenUpOn: string | undefined;
  return {
    schema,
    accepts: (location, value) => verdict(at(location), value) !== false,
    problems(data) {
      const isValid = givenUpOn && givenUpOn === JSON.stringify(data) ? undefined : verdict(validate, data);
      if (isValid === undefined) {
        givenUpOn = JSON.stringify(data);
        return 'it is too intricate to be checked';
      }
      return isValid
        ? undefined
        : [...new Set(validate.errors?.slice(0, 100 * MOST_PROBLEMS).map(inWords))].slice(0, MOST_PROBLEMS).join('; ');
    },
  };
}

/** Compiles, and checks one value, so that a schema that can check nothing is refused before a model is paid. */
function tried(compile: () => ValidateFunction): ValidateFunction {
  try {
    const validate = withinTime(COMPILATION_MS, () => {
      const compiled = compile();
      compiled({});
      return compiled;
    });
    if (validate) return validate;
  } catch (error) {
    throw error instanceof RangeError ? new Error('its $refs go round in a circle, or too far') : error;
  }
  throw new Error(`it is too large or intricate to be made ready in ${COMPILATION_MS / 1000} s`);
}

function verdict(validate: ValidateFunction, data: unknown): boolean | undefined {
  try {
    return withinTime(VALIDATION_MS, () => validate(data));
  } catch {
    return undefined;
  }
}

function inWords({ instancePath, message, params }: ErrorObject): string {
  const detail: unknown = params.allowedValues ?? params.allowedValue ?? params.additionalProperty;
  const words = `${instancePath || 'the result'} ${message}${detail === undefined ? '' : ` (${JSON.stringify(detail)})`}`;
  return shortened(words, LONGEST_PROBLEM, '…');
}
