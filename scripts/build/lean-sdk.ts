import { join } from 'node:path';
import type { Plugin } from 'rolldown';

type Edit = [from: string, to: string];

const UTILS_EDITS: Edit[] = [
  // Touching Node's Headers loads the whole of its fetch. The SDKs use it only to add their names to the user agent.
  ['new Headers(normalizeHeaders(headers))', 'new Map(Object.entries(normalizeHeaders(headers)))'],
  ['headers instanceof Headers', 'false'],
  // errand's fetch writes the JSON, and reuses that of the turns which it has sent before.
  ['content: JSON.stringify(body),', 'content: body,'],
  // errand's fetch has already split the reply into events. Splitting it again takes five web streams a turn.
  [
    'if (response.body == null) {\n    throw new EmptyResponseBodyError({});\n  }',
    `return { responseHeaders, value: new LeanStream((async function* () {
      for (const text of response.events)
        yield chunkSchema ? safeParseJSON({ text, schema: chunkSchema }) : { success: true, value: JSON.parse(text) };
    })()) };`,
  ],
  // The providers' schemas are all of zod 4, and this one line brings in all of zod 3.
  ['return zod3Schema(zodSchema2, options);', 'throw new Error("zod 3 is not bundled.");'],
  // Each schema brings these along, so a protocol that has none loads no zod.
  ['z4.toJSONSchema(zodSchema2, ', 'zodSchema2.toJSONSchema('],
  ['z4.safeParseAsync(zodSchema2, ', 'zodSchema2.safeParseAsync('],
];

/** For each package, the texts to replace. */
const EDITS: Record<string, Edit[]> = {
  'provider-utils': UTILS_EDITS,
  'openai-compatible': [
    ['createOpenAICompatibleChatChunkSchema(\n      errorStructure.errorSchema\n    )', 'undefined'],
    ['openaiCompatibleLanguageModelChatOptions.shape', '{}'],
  ],
};

/**
 * These lose their zod schemas, which take a fifth of a one-shot task to set up. Given none, an SDK checks nothing.
 * errand checks their events itself, makes their options from settings that it has checked, and shows them no failure.
 */
const UNCHECKED: readonly string[] = ['openai-compatible', 'anthropic', 'openai'];
const SCHEMA: RegExp = /^(lazySchema\d*\(|z\d*\.)/;

const IMPORT_STREAM: string = `import { LeanStream } from ${JSON.stringify(join(import.meta.dirname, 'lean-stream.ts'))};`;

/** Keeps out of the model SDKs' chunks what costs start-up time and is never used. */
export function leanSdk(): Plugin {
  const unseen = new Set([...Object.keys(EDITS), ...UNCHECKED]);
  return {
    name: 'lean-sdk',
    generateBundle(): void {
      for (const name of unseen) this.error(`${name} no longer has an index.mjs. Update lean-sdk.ts.`);
    },
    transform: {
      filter: { id: /node_modules[\\/]@ai-sdk[\\/].*index\.mjs$/ },
      handler(code: string, id: string): string {
        const name = /.*@ai-sdk[\\/]([\w-]+)/.exec(id)?.[1] ?? '';
        unseen.delete(name);
        let edited = (EDITS[name] ?? []).reduce((text, [from, to]) => {
          if (!text.includes(from)) this.error(`${name} no longer has \`${from}\`. Update lean-sdk.ts.`);
          return text.replaceAll(from, () => to);
        }, code);
        if (name === 'provider-utils') edited += `\n${IMPORT_STREAM}`;
        // Google's puts the reply in a web stream of its own before it pipes it.
        if (name !== 'google') edited = edited.replace(/\.pipeThrough\(\s*new TransformStream/g, '.pipeThrough(');
        // Each SDK is one file that builds schemas for speech, images and more. Marked pure, unused ones are dropped.
        const values = this.parse(edited).body.flatMap((node) =>
          node.type === 'VariableDeclaration' ? node.declarations.map(({ init }) => init) : [],
        );
        for (const value of values.reverse()) {
          if (value?.type !== 'CallExpression' && value?.type !== 'ObjectExpression') continue;
          const { start, end } = value;
          const source = edited.slice(start, end);
          const isDropped = UNCHECKED.includes(name) && SCHEMA.test(source);
          const lean = isDropped ? 'undefined' : `/* @__PURE__ */ (() => (${source}))()`;
          edited = edited.slice(0, start) + lean + edited.slice(end);
        }
        return edited;
      },
    },
  };
}
