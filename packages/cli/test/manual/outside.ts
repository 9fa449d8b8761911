import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { TLSSocket } from 'node:tls';
import { LLMock } from '@copilotkit/aimock';
import { execa } from 'execa';
import { afterAll } from 'vitest';
import { PROVIDERS } from '../../../core/src/model/providers.ts';
import { toolCall } from '../harness/protocol-server.ts';
import { standInRegistry } from './registry.ts';

const ISSUER = 'sso.example.com';
const HOSTS = [
  '*.example.com',
  '*.openai.azure.com',
  ...Object.values(PROVIDERS).flatMap(({ url }) => (url ? new URL(url).hostname : [])),
];

export const CLIENT_SECRET = 'client-secret-0123456789';
export const FIXED = 'export const sum = (a, b) => a + b;\n';
/** A task that never ends: a lead hands it on, and any other agent writes a file at each turn. */
export const ENDLESS = 'Go on until you are stopped.';

const DATA = [{ verdict: 'accept' }, { passed: true }, { untrue: [] }];

/** An agent that does what the examples ask: it mends the project's one bug, and hands in data if it has to. */
function reply({ messages, tools = [] }) {
  const offered = (name) => tools.find((tool) => tool.function.name === name)?.function;
  const asked = JSON.stringify(messages.filter(({ role }) => role === 'user'));
  if (asked.includes(ENDLESS)) {
    const call = offered('task')
      ? toolCall('task', { subagent_name: 'code', goal_prompt: ENDLESS })
      : toolCall('write', { path: `note-${messages.length}.txt`, content: 'A note.\n' });
    return { toolCalls: [call] };
  }
  if (/tests pass|with tests/.test(asked) && offered('write') && !messages.some(({ role }) => role === 'tool'))
    return { toolCalls: [toolCall('write', { path: 'src/sum.js', content: FIXED })] };
  const fields = offered('submit')?.parameters.properties;
  if (fields)
    return {
      toolCalls: [
        toolCall(
          'submit',
          DATA.find((data) => Object.keys(data)[0] in fields),
        ),
      ],
    };
  return { content: 'Done.' };
}

async function issuerHandler() {
  await import('../auth/issuer.ts');
  const { default: Provider } = await import('oidc-provider');
  const client = { client_id: 'errand', client_secret: CLIENT_SECRET, grant_types: ['client_credentials'] };
  return new Provider(`https://${ISSUER}`, {
    clients: [{ ...client, response_types: [] }],
    features: { clientCredentials: { enabled: true } },
  }).callback();
}

/**
 * A proxy on loopback that answers for every server that the manual names, and passes nothing on: an identity
 * provider, and at any other address a model that speaks all the protocols. npm has a registry beside it.
 */
export async function outsideWorld() {
  const folder = mkdtempSync(join(tmpdir(), 'errand-manual-'));
  const [keyFile, certFile] = ['key.pem', 'cert.pem'].map((name) => join(folder, name));
  const names = `subjectAltName=${HOSTS.map((host) => `DNS:${host}`).join(',')}`;
  const options = '-x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 -subj /CN=test';
  await execa('openssl', ['req', ...options.split(' '), '-addext', names, '-keyout', keyFile, '-out', certFile]);
  const tls = { isServer: true, key: readFileSync(keyFile), cert: readFileSync(certFile) };

  const model = new LLMock({ port: 0 }).on({}, reply);
  await model.start();
  // It is slow to load, and few commands need it.
  let issuer = null;
  const proxy = createServer((incoming, response) => {
    if (incoming.headers.host === ISSUER) {
      issuer ??= issuerHandler();
      return issuer.then((handle) => handle(incoming, response));
    }
    const { pathname, search } = new URL(incoming.url, model.url);
    const { method, headers } = incoming;
    const relay = (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    incoming.pipe(request(model.url + pathname + search, { method, headers }, relay));
  });
  proxy.on('connect', (_, socket) => {
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    proxy.emit('connection', new TLSSocket(socket, tls));
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const { port } = proxy.address();
  const url = `http://127.0.0.1:${port}`;
  const registry = await standInRegistry(folder);
  afterAll(async () => {
    proxy.close().closeAllConnections();
    registry.stop();
    await model.stop();
    rmSync(folder, { recursive: true });
  });
  return {
    folder,
    env: {
      ...registry.env,
      HTTP_PROXY: url,
      HTTPS_PROXY: url,
      ANTHROPIC_BASE_URL: 'http://anthropic.example.com',
      NODE_OPTIONS: `--require ${JSON.stringify(join(import.meta.dirname, 'own-ports.cjs'))}`,
      OWN_PORTS: `${port},${registry.port}`,
    },
    certFile,
  };
}
