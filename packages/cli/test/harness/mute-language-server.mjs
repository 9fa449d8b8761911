// A language server that never reports diagnostics. Asked for a hover, it tries an edit and shows the reply.
import { createMessageConnection } from 'vscode-jsonrpc/node';

const rpc = createMessageConnection(process.stdin, process.stdout);
rpc.onRequest('initialize', () => ({ capabilities: {} }));
rpc.onRequest('textDocument/hover', async ({ textDocument, position }) => {
  const changes = { [textDocument.uri]: [{ range: { start: position, end: position }, newText: 'edited' }] };
  return { contents: JSON.stringify(await rpc.sendRequest('workspace/applyEdit', { edit: { changes } })) };
});
rpc.listen();
