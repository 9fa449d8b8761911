import type { Plugin } from 'rolldown';

const UNUSED = 'function () { throw new Error("errand has no scheduled jobs."); }';

/** BullMQ's files that errand never runs, with what stands in for each. */
const STAND_INS: readonly [file: RegExp, code: string][] = [
  [/\/bullmq\/dist\/esm\/postgres\/index\.js$/, 'export {};'],
  [/\/cron-parser\/dist\/index\.js$/, `export const CronExpressionParser = { parse: ${UNUSED} };`],
  // It would load a native add-on from wherever one can be found.
  [/\/msgpackr\/node-index\.js$/, "export * from './index.js';"],
];

export function leanQueue(): Plugin {
  return {
    name: 'lean-queue',
    transform: {
      filter: { id: /bullmq[\\/]dist[\\/]esm[\\/]scripts[\\/]/ },
      // The comments and indents of its Lua scripts.
      handler: (code: string): string => code.replace(/--\[\[.*?\]\]/gs, '').replace(/^\s*--.*\n|^ +/gm, ''),
    },
    load: {
      filter: { id: /node_modules[\\/](bullmq|cron-parser|msgpackr)[\\/]/ },
      handler: (id: string): string | undefined => STAND_INS.find(([file]) => file.test(id.replaceAll('\\', '/')))?.[1],
    },
  };
}
