import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { ACP_AGENT } from '../harness/programs.ts';

/** Other vendors' packages that the manual installs, and the program that each brings. */
const PROGRAMS = {
  '@agentclientprotocol/claude-agent-acp': 'claude-agent-acp',
  '@anthropic-ai/claude-code': 'claude',
  '@earendil-works/pi-coding-agent': 'pi',
  '@openai/codex': 'codex',
};

const STAND_IN = `#!/bin/sh\nexec node '${ACP_AGENT}' "$@"\n`;

/**
 * An npm registry on loopback. Its packages have the vendors' names but none of their code: each program is the scripted
 * ACP agent. So an install shows that the manual's line works in the real npm, and nothing about the real package.
 */
export async function standInRegistry(folder) {
  function tarballOf(manifest) {
    const cwd = mkdtempSync(join(folder, 'package-'));
    mkdirSync(join(cwd, 'package'));
    writeFileSync(join(cwd, 'package/package.json'), JSON.stringify(manifest));
    writeFileSync(join(cwd, 'package/program'), STAND_IN, { mode: 0o755 });
    return execFileSync('tar', ['-cz', 'package'], { cwd });
  }

  const server = createServer((request, response) => {
    const [, name, isTarball] = /^\/(.*?)(\.tgz)?$/.exec(decodeURIComponent(request.url));
    if (!PROGRAMS[name]) return response.writeHead(404).end('{}');
    const manifest = { name, version: '1.0.0', bin: { [PROGRAMS[name]]: 'program' } };
    if (isTarball) return response.end(tarballOf(manifest));
    const versions = { '1.0.0': { ...manifest, dist: { tarball: `http://${request.headers.host}/${name}.tgz` } } };
    response.end(JSON.stringify({ name, 'dist-tags': { latest: '1.0.0' }, versions }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  return {
    port,
    env: {
      npm_config_registry: `http://127.0.0.1:${port}`,
      npm_config_noproxy: '127.0.0.1',
      npm_config_audit: 'false',
      npm_config_update_notifier: 'false',
    },
    stop: () => server.close().closeAllConnections(),
  };
}
