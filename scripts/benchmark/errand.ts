import { join } from 'node:path';
import type { Contestant } from './contestant.ts';
import { installedBytes } from './installed-size.ts';

const ROOT: string = join(import.meta.dirname, '../..');
export const CLI: string = join(ROOT, 'dist/errand.cjs');
export const PROVIDERS: Record<string, string> = {
  'chat completions': 'openai-compatible',
  Messages: 'anthropic',
  Responses: 'openai-responses',
};

/** The built CLI with its default settings, once for each protocol that a peer speaks. */
export function errands(): Contestant[] {
  return Object.entries(PROVIDERS).map(([protocol, provider]) => ({
    name: `errand, ${protocol}`,
    installedBytes: () => installedBytes(ROOT, join(ROOT, 'dist')),
    launch: (url, prompt, home) => ({
      command: [CLI, 'task', 'agent', prompt],
      env: { ERRAND_HOME: join(home, 'errand'), MOCK_KEY: 'dummy' },
      files: {
        'errand/profiles/mock.json': JSON.stringify({
          version: 1,
          provider,
          model: 'mock-model',
          ephemeralSettings: { 'base-url': `${url}/v1`, 'auth-key-env': 'MOCK_KEY' },
        }),
        'errand/subagents/agent.json': JSON.stringify({ name: 'agent', profile: 'mock', systemPrompt: 'Be brief.' }),
      },
    }),
    read: (path) => ({ name: 'read', args: { path } }),
  }));
}
