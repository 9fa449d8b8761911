// Makes one file of each program that tests start often, in the folder that it is given.
import { join } from 'node:path';
import { build } from 'rolldown';

const SOURCES = {
  'acp-agent': './acp-agent.mjs',
  'mcp-program': './mcp-program.mjs',
  'filesystem-server': '@modelcontextprotocol/server-filesystem/dist/index.js',
};
const minify = { codegen: { removeWhitespace: false } };

for (const [name, input] of Object.entries(SOURCES)) {
  const output = { file: join(process.argv[2], `${name}.mjs`), codeSplitting: false, minify };
  await build({ cwd: import.meta.dirname, input, platform: 'node', output });
}
