// An MCP server on stdio whose tools do what real ones do on a bad day. It adds its id to the file in STARTS.
import { appendFileSync, existsSync } from 'node:fs';
import { McpServer } from '@modelcontextprotocol/server';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';

const { STARTS, STUBBORN } = process.env;
appendFileSync(STARTS, `${process.pid}\n`);
console.log('A banner on stdout');
console.error('\x1b[31mstarting\x1b[0m');
if (STUBBORN) {
  process.on('SIGTERM', () => {});
  setInterval(() => {}, 1000);
}

const PNG = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
const text = (value) => ({ content: [{ type: 'text', text: value }] });
const server = new McpServer({ name: 'test', version: '1' });
const tools = {
  where: () => text(JSON.stringify({ cwd: process.cwd(), env: process.env })),
  'odd.name/here': () => text('odd'),
  die: () => process.stderr.write('out of memory\n', () => process.exit(1)) && new Promise(() => {}),
  hang: () => new Promise(() => appendFileSync(`${STARTS}.hanging`, '')),
  refuse: () => ({ ...text('No such ticket.'), isError: true }),
  mixed: () => ({
    content: [
      { type: 'image', data: PNG, mimeType: 'image/jpeg' },
      { type: 'audio', data: 'AAAA', mimeType: 'audio/wav' },
      { type: 'resource', resource: { uri: 'note://1', text: 'A note.' } },
      { type: 'resource_link', uri: 'note://2', name: 'next' },
    ],
    structuredContent: { count: 2 },
  }),
};
for (const [name, run] of Object.entries(tools)) server.registerTool(name, {}, run);
server.registerTool('look', { annotations: { readOnlyHint: !existsSync(`${STARTS}.changed`) } }, () => text('seen'));
await server.connect(new StdioServerTransport());
