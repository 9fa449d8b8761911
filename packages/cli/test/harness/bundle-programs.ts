// vitest's global set-up. Tests start these programs over a hundred times, and each would load its SDK file by file.
import { build } from 'rolldown';
import { replaceFiles } from '../../../../scripts/build/replace-files.ts';
import { BUNDLED } from './programs.ts';

const SOURCES = {
  'acp-agent': './acp-agent.mjs',
  'mcp-program': './mcp-program.mjs',
  'filesystem-server': '@modelcontextprotocol/server-filesystem/dist/index.js',
};

export async function setup() {
  const bundles = await build(
    Object.entries(SOURCES).map(([name, input]) => ({
      cwd: import.meta.dirname,
      input,
      platform: 'node',
      output: { file: `${name}.mjs`, codeSplitting: false, minify: { codegen: { removeWhitespace: false } } },
      write: false,
    })),
  );
  replaceFiles(
    BUNDLED,
    bundles.flatMap(({ output }) => output),
  );
}
