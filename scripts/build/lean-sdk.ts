import type { Plugin } from 'rolldown';

/** In provider-utils, the texts to replace. */
const EDITS: [from: string, to: string][] = [
  // Touching Node's Headers loads the whole of its fetch. The SDKs use it only to add their names to the user agent.
  ['new Headers(normalizeHeaders(headers))', 'new Map(Object.entries(normalizeHeaders(headers)))'],
  ['headers instanceof Headers', 'false'],
  // errand's fetch has already split the reply into events. Splitting it again takes five web streams a turn.
  [
    'if (response.body == null) {\n    throw new EmptyResponseBodyError({});\n  }',
    `const events = response.events.values();
    return { responseHeaders, value: new ReadableStream({ async pull(controller) {
      const { done, value } = events.next();
      if (done) controller.close();
      else controller.enqueue(await safeParseJSON({ text: value, schema: chunkSchema }));
    } }) };`,
  ],
  // The providers' schemas are all of zod 4, and this one line brings in all of zod 3.
  ['return zod3Schema(zodSchema2, options);', 'throw new Error("zod 3 is not bundled.");'],
];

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
