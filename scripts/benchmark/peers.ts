import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Contestant, Delegation, Launch } from './contestant.ts';
import { installedBytes } from './installed-size.ts';

export interface Peer extends Pick<Contestant, 'name' | 'read' | 'delegation'> {
  package: string;
  launch(url: string, prompt: string, folder: string): Launch;
}

// Each of these contacts its makers by default. Its switches below turn that off.

const bin = (folder: string, name: string): string => join(folder, 'node_modules/.bin', name);

export const claudeCodeEnvironment = (url: string): Record<string, string> => ({
  ANTHROPIC_BASE_URL: url,
  ANTHROPIC_API_KEY: 'dummy',
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: '1',
  DISABLE_TELEMETRY: '1',
  DISABLE_ERROR_REPORTING: '1',
  DISABLE_AUTOUPDATER: '1',
});

const CLAUDE_AGENTS: Delegation = {
  files: { '.claude/agents/reader.md': '---\nname: reader\ndescription: Reads files.\n---\nBe brief.\n' },
  start: (prompt) => ({
    name: 'Agent',
    args: { description: 'Read files', prompt, subagent_type: 'reader', run_in_background: false },
  }),
};

const claudeCode = (...flags: string[]): Peer => ({
  name: ['Claude Code', ...flags].join(' '),
  package: '@anthropic-ai/claude-code',
  launch: (url, prompt, folder) => ({
    command: [
      bin(folder, 'claude'),
      ...flags,
      '--allowedTools',
      'Read,Bash,Agent',
      '--permission-mode',
      'dontAsk',
      '-p',
      prompt,
    ],
    env: claudeCodeEnvironment(url),
  }),
  read: (path) => ({ name: 'Read', args: { file_path: path } }),
  delegation: flags.includes('--bare') ? undefined : CLAUDE_AGENTS,
});

export const codex: Peer = {
  name: 'Codex',
  package: '@openai/codex',
  launch: (url, prompt, folder) => ({
    command: [bin(folder, 'codex'), 'exec', '--skip-git-repo-check', '--sandbox', 'danger-full-access', prompt],
    env: { MOCK_KEY: 'dummy' },
    files: {
      '.codex/config.toml': `model = "mock-model"
model_provider = "mock"
approval_policy = "never"
check_for_update_on_startup = false
web_search = "disabled"
analytics.enabled = false
feedback.enabled = false
otel.metrics_exporter = "none"
agents.max_threads = 8
features = { plugins = false, remote_plugin = false, apps = false, api_key_model_discovery = false, daemon_updates = false, daemon_auto_start = false }
model_providers.mock = { name = "mock", base_url = "${url}/v1", env_key = "MOCK_KEY", wire_api = "responses" }
`,
    },
  }),
  read: (path) => ({ name: 'exec_command', args: { cmd: `cat '${path}'` } }),
  delegation: {
    files: {},
    start: (message) => ({ namespace: 'multi_agent_v1', name: 'spawn_agent', args: { message } }),
    // A wait ends when any of its targets does, so one for each child saves the lead from further turns.
    wait: (request) =>
      [...request.matchAll(/agent_id\\":\\"([\w-]+)/g)].map(([, id]) => ({
        namespace: 'multi_agent_v1',
        name: 'wait_agent',
        args: { targets: [id], timeout_ms: 30_000 },
      })),
  },
};

const pi: Peer = {
  name: 'pi',
  package: '@earendil-works/pi-coding-agent',
  launch: (url, prompt, folder) => ({
    command: [bin(folder, 'pi'), '--model', 'mock/mock-model', '-p', prompt],
    env: {
      // It needs Node 22, so it may have one of its own.
      PATH: [join(folder, 'node/bin'), process.env.PATH].join(delimiter),
      PI_OFFLINE: '1',
      PI_SKIP_VERSION_CHECK: '1',
      PI_TELEMETRY: '0',
    },
    files: {
      '.pi/agent/models.json': JSON.stringify({
        providers: {
          mock: {
            baseUrl: `${url}/v1`,
            api: 'openai-completions',
            apiKey: 'dummy',
            models: [{ id: 'mock-model', contextWindow: 200_000 }],
          },
        },
      }),
    },
  }),
  read: (path) => ({ name: 'read', args: { path } }),
};

/** The peers that npm has installed in this folder. */
export function peersIn(folder: string): Contestant[] {
  return [claudeCode(), claudeCode('--bare'), codex, pi].flatMap((peer): Contestant[] => {
    const installed = join(folder, 'node_modules', peer.package);
    if (!existsSync(installed)) return [];
    const { version } = JSON.parse(readFileSync(join(installed, 'package.json'), 'utf8'));
    return [
      {
        name: `${peer.name} ${version}`,
        installedBytes: () => installedBytes(installed),
        launch: (url, prompt) => peer.launch(url, prompt, folder),
        read: peer.read,
        delegation: peer.delegation,
      },
    ];
  });
}
