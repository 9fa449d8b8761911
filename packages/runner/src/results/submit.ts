import { portableSchema, type Tool } from '@errand/tools';
import type { Schema } from './output-schema.ts';

const ROOT_COMBINATORS: readonly string[] = ['oneOf', 'anyOf', 'allOf', 'not', 'enum', 'const', '$ref', 'if'];

/** Every protocol wants a tool's parameters to be a plain object, so any other schema goes inside one, as `result`. */
export function submitTool(
  { $schema: _draft, $id: _id, ...schema }: Schema,
  problems: (data: unknown) => string | undefined,
): Tool {
  const isPlain =
    (schema.type ?? (schema.properties && 'object')) === 'object' &&
    !ROOT_COMBINATORS.some((keyword) => keyword in schema);
  const exact = isPlain ? { type: 'object', ...schema } : wrapped(schema);
  const isSent = isPortable(exact);
  const inWords = isSent ? '' : ` Its arguments must fit this JSON Schema: ${JSON.stringify(exact)}`;
  return {
    description: `Hand in your final result. This ends the task, so call it once the work is done.${inWords}`,
    parameters: isSent ? exact : portableSchema(exact),
    readOnly: false,
    run(args) {
      const { result } = args as { result?: unknown };
      const data = isPlain || result === undefined ? args : result;
      const wrong = problems(data);
      const text = wrong === undefined ? 'Received.' : `Not accepted: ${wrong}. Call submit again with that mended.`;
      return { text, isError: wrong !== undefined, ending: { type: 'submitted', data } };
    },
  };
}

/** Gemini takes a reference only to a top-level definition, and a choice only among values of one simple type. */
function isPortable(part: unknown): boolean {
  if (typeof part !== 'object' || part === null) return true;
  const { $ref, enum: choices, const: only } = part as Schema;
  const values = Array.isArray(choices) ? choices : [only];
  const types = new Set(values.flatMap((value) => (value === null ? [] : typeof value)));
  return (
    (typeof $ref !== 'string' || /^#\/(\$defs|definitions)\/[^/]+$/.test($ref)) &&
    types.size <= 1 &&
    !types.has('object') &&
    Object.values(part).every(isPortable)
  );
}

function wrapped(schema: Schema): Schema {
  const moved = (key: string, value: unknown): unknown =>
    key === '$ref' && typeof value === 'string'
      ? value.replace(/^#(?=$|\/(?!\$defs\/|definitions\/))/, '#/properties/result')
      : value;
  const { $defs, definitions, ...result }: Schema = JSON.parse(JSON.stringify(schema), moved);
  return { type: 'object', properties: { result }, required: ['result'], $defs, definitions };
}
