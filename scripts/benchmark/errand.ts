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

const subagent = (name: string, fields: object = {}): Record<string, string> => ({
  [`errand/subagents/${name}.json`]: JSON.stringify({ name, profile: 'mock', systemPrompt: 'Be brief.', ...fields }),
});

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
        ...subagent('agent'),
      },
    }),
    read: (path) => ({ name: 'read', args: { path } }),
    delegation: {
      files: {
        ...subagent('agent', { subagents: ['reader'] }),
        ...subagent('reader'),
        'errand/settings.json': JSON.stringify({ maxParallel: 8 }),
      },
      start: (prompt) => ({ name: 'task', args: { subagent_name: 'reader', goal_prompt: prompt } }),
    },
  }));
}
