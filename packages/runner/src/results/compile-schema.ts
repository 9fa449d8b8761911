import { runInNewContext } from 'node:vm';
import { Ajv, type ErrorObject, type Options, type ValidateFunction } from 'ajv';
import { Ajv2019 } from 'ajv/dist/2019.js';
import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import type { Schema } from './output-schema.ts';

const ROOT = 'output';
const MOST_PROBLEMS = 10;
/** A `pattern` can take for ever on the right text, and the schema may be a stranger's. */
const VALIDATION_MS = 5000;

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
  ajv.addSchema(schema, ROOT);
  const validate = ajv.getSchema(ROOT) as ValidateFunction;
  return {
    schema,
    accepts: (location, value) => withinTime(at(location), value) !== false,
    problems(data) {
      const isValid = withinTime(validate, data);
      if (isValid === undefined) return 'it is too intricate to be checked';
      return isValid ? undefined : [...new Set(validate.errors?.map(inWords))].slice(0, MOST_PROBLEMS).join('; ');
    },
  };
}

function withinTime(validate: ValidateFunction, data: unknown): boolean | undefined {
  try {
    return runInNewContext('validate(data)', { validate, data }, { timeout: VALIDATION_MS });
  } catch {
    return undefined;
  }
}

function inWords({ instancePath, message, params }: ErrorObject): string {
  const detail: unknown = params.allowedValues ?? params.allowedValue ?? params.additionalProperty;
  return `${instancePath || 'the result'} ${message}${detail === undefined ? '' : ` (${JSON.stringify(detail)})`}`;
}
