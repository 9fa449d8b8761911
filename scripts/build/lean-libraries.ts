import type { Plugin } from 'rolldown';

/** For each file, the texts to replace. The libraries have no option for any of this. */
const EDITS: Record<string, [from: string, to: string][]> = {
  'yargs/lib/platform-shims/esm.mjs': [
    // Only help text needs these, and it is all ASCII, so its width is its length.
    ["import cliui from 'cliui'", "const cliui = (options) => require('cliui')(options)"],
    ["import stringWidth from 'string-width'", 'const stringWidth = (text) => text.length'],
    // Loading it sets up colours and stderr.
    [
      "import { notStrictEqual, strictEqual } from 'assert'",
      `const notStrictEqual = (a, b, text) => Object.is(a, b) && require('assert').notStrictEqual(a, b, text);
      const strictEqual = (a, b, text) => Object.is(a, b) || require('assert').strictEqual(a, b, text)`,
    ],
    // The bundler follows only the global `require`.
    ['const require = createRequire(import.meta.url);', ''],
  ],
  // Only its parser is used, which needs no platform and reads no file.
  'yargs/helpers/helpers.mjs': [["import shim from '../lib/platform-shims/esm.mjs';", '']],
  'yargs-parser/build/lib/index.js': [
    ["import { createRequire } from 'node:module';", 'const createRequire = undefined;'],
  ],
  'cliui/index.mjs': [["import stringWidth from 'string-width'", 'const stringWidth = (text) => text.length']],
  'wrap-ansi/index.js': [["import stringWidth from 'string-width'", 'const stringWidth = (text) => text.length']],
  // After every command, yargs would lay out its help in case the handler asks for it later.
  'yargs/build/lib/command.js': [['yargs.getInternalMethods().getUsageInstance().cacheHelpMessage();', '']],
  // From inside a bundle, these two would read some other project's package.json and locale files.
  'yargs/build/lib/yargs-factory.js': [['[kPkgUp](rootPath) {', '[kPkgUp](rootPath) { return {};']],
  'y18n/build/lib/index.js': [['_readLocaleFile() {', '_readLocaleFile() { this.cache[this.locale] = {}; return;']],
  // All of assert, for one check of an argument.
  'signal-exit/index.js': [["var assert = require('assert')", 'var assert = { equal() {} }']],
  // It loads all of crypto and worker_threads to make up a temporary name.
  'write-file-atomic/lib/index.js': [
    ["const crypto = require('node:crypto')", ''],
    ["require('worker_threads')", '{}'],
    [
      'function getTmpname (filename) {',
      "function getTmpname (filename) { return filename + '.' + Math.floor(Math.random() * 2 ** 32);",
    ],
  ],
};

/** Takes out of libraries the work that they do at every start and errand doesn't need. */
export function leanLibraries(): Plugin {
  const unseen = new Set(Object.keys(EDITS));
  return {
    name: 'lean-libraries',
    generateBundle(): void {
      for (const file of unseen) this.error(`${file} is no longer bundled. Update lean-libraries.ts.`);
    },
    transform: {
      filter: { id: /node_modules[\\/](yargs|yargs-parser|y18n|cliui|wrap-ansi|signal-exit|write-file-atomic)[\\/]/ },
      handler(code: string, id: string): string | undefined {
        const file = id.replaceAll('\\', '/').replace(/.*\/node_modules\//, '');
        unseen.delete(file);
        return EDITS[file]?.reduce((edited, [from, to]) => {
          if (!edited.includes(from)) this.error(`${file} no longer has \`${from}\`. Update lean-libraries.ts.`);
          return edited.replace(from, () => to);
        }, code);
      },
    },
  };
}
