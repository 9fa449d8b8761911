import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export const page =
  (body, type = 'text/plain', headers = {}, status = 200) =>
  (response) =>
    response.writeHead(status, { 'content-type': type, ...headers }).end(body);
export const json = (document, status = 200) => page(JSON.stringify(document), 'application/json', {}, status);
export const redirect = (location, headers = {}) => page('', 'text/plain', { location, ...headers }, 302);
export const fetches = (...urls) => urls.map((url) => ['fetch_url', { url }]);

/** A web server on loopback, with a function of the response for each path. It also serves as a proxy for them. */
export async function site(routes = { '/': page('Hello.') }) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const { method, url, headers } = incoming;
    requests.push({ method, url, headers, body: await text(incoming) });
    (routes[new URL(url, 'http://localhost').pathname] ?? page('Not here.', 'text/plain', {}, 404))(response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  const { port } = server.address();
  const host = `127.0.0.1:${port}`;
  return { port, host, url: `http://${host}`, requests, allow: ['--allow', `fetch_url(${host})`] };
}
