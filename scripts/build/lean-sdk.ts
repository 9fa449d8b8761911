import { join } from 'node:path';
import type { Plugin } from 'rolldown';

/** In provider-utils, the texts to replace. */
const EDITS: [from: string, to: string][] = [
  // Touching Node's Headers loads the whole of its fetch. The SDKs use it only to add their names to the user agent.
  ['new Headers(normalizeHeaders(headers))', 'new Map(Object.entries(normalizeHeaders(headers)))'],
  ['headers instanceof Headers', 'false'],
  // errand's fetch has already split the reply into events. Splitting it again takes five web streams a turn.
  [
    'if (response.body == null) {\n    throw new EmptyResponseBodyError({});\n  }',
    `return { responseHeaders, value: new LeanStream((async function* () {
      for (const text of response.events) yield safeParseJSON({ text, schema: chunkSchema });
    })()) };`,
  ],
  // The providers' schemas are all of zod 4, and this one line brings in all of zod 3.
  ['return zod3Schema(zodSchema2, options);', 'throw new Error("zod 3 is not bundled.");'],
];

const IMPORT_STREAM: string = `import { LeanStream } from ${JSON.stringify(join(import.meta.dirname, 'lean-stream.ts'))};`;

/** Keeps out of the model SDKs' chunks what costs start-up time and is never used. */
export function leanSdk(): Plugin {
  return {
    name: 'lean-sdk',
    transform: {
      filter: { id: /node_modules[\\/]@ai-sdk[\\/].*index\.mjs$/ },
      handler(code: string, id: string): string {
        const edits = /provider-utils[\\/]dist/.test(id) ? EDITS : [];
        let edited = edits.reduce((text, [from, to]) => {
          if (!text.includes(from)) this.error(`provider-utils no longer has \`${from}\`. Update lean-sdk.ts.`);
          return text.replace(from, () => to);
        }, code);
        if (edits.length > 0) edited += `\n${IMPORT_STREAM}`;
        // Google's puts the reply in a web stream of its own before it pipes it.
        if (!/@ai-sdk[\\/]google/.test(id))
          edited = edited.replace(/\.pipeThrough\(\s*new TransformStream/g, '.pipeThrough(');
        // Each SDK is one file that builds schemas for speech, images and more. Marked pure, unused ones are dropped.
        const values = this.parse(edited).body.flatMap((node) =>
          node.type === 'VariableDeclaration' ? node.declarations.map(({ init }) => init) : [],
        );
        for (const value of values.reverse()) {
          if (value?.type !== 'CallExpression' && value?.type !== 'ObjectExpression') continue;
          const { start, end } = value;
          edited = `${edited.slice(0, start)}/* @__PURE__ */ (() => (${edited.slice(start, end)}))()${edited.slice(end)}`;
        }
        return edited;
      },
    },
  };
}
