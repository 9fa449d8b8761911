import { join } from 'node:path';
import { LLMock } from '@copilotkit/aimock';
import { afterAll, expect, test } from 'vitest';
import { chatServer, httpError } from '../harness/chat-server.ts';
import { newUser } from '../harness/user.ts';

const mock = new LLMock({ port: 0, host: '127.0.0.1' });
mock.addFixture({ match: { predicate: () => true }, response: (request) => ({ content: `From ${request.model}.` }) });
const url = await mock.start();
afterAll(() => mock.stop());

/** A user whose three usual providers all answer on loopback, each with the name of the model that was asked. */
function withProviders() {
  mock.clearRequests();
  const user = newUser();
  const env = {
    OPENAI_BASE_URL: `${url}/v1`,
    ANTHROPIC_BASE_URL: url,
    GOOGLE_GEMINI_BASE_URL: url,
    OPENAI_API_KEY: 'o',
    ANTHROPIC_API_KEY: 'a',
    GEMINI_API_KEY: 'g',
  };
  const answers = async (script, more = {}) => {
    const { exitCode, stdout, stderr } = await user.script(script, { env: { ...env, ...more } });
    expect(exitCode, stderr).toBe(0);
    return stdout.split('\n').filter(Boolean);
  };
  return { user, answers };
}

const MODELS = {
  sonnet: ['anthropic', 'claude-sonnet-4-6'],
  opus: ['anthropic', 'claude-opus-4-8'],
  flash: ['gemini', 'gemini-2.5-flash'],
  gpt: ['openai', 'gpt-5.5'],
};
const profile = (name, model) =>
  `/provider ${MODELS[model][0]}\n/model ${MODELS[model][1]}\n/profile save model ${name}\n`;
const from = (model) => `From ${MODELS[model][1]}.`;

test.each([
  [
    'one profile, both modes',
    { 'my-profile': 'gpt' },
    ['code-reviewer my-profile manual', 'docs-helper my-profile auto'],
  ],
  [
    'a profile for each job',
    { 'work-claude': 'sonnet', 'docs-profile': 'gpt' },
    ['code-reviewer work-claude manual', 'docs-helper docs-profile auto'],
  ],
  [
    'mixed providers',
    { 'fast-gemini': 'flash', 'claude-max': 'opus' },
    ['quick-analysis fast-gemini auto', 'deep-review claude-max manual'],
  ],
  [
    'cost tiers',
    { 'gemini-fast': 'flash', 'claude-premium': 'opus' },
    ['file-scanner gemini-fast auto', 'architect-review claude-premium manual'],
  ],
  [
    'a tiered review',
    { 'fast-gemini': 'flash', 'claude-review': 'sonnet' },
    ['lint-checker fast-gemini manual', 'security-reviewer claude-review manual', 'arch-reviewer claude-review manual'],
  ],
  [
    'research, then code',
    { 'gemini-research': 'flash', 'claude-impl': 'sonnet' },
    ['web-researcher gemini-research auto', 'doc-analyst gemini-research auto', 'implementer claude-impl manual'],
  ],
])('%s: each subagent is saved, and runs on its own model', async (_name, profiles, subagents) => {
  const { user, answers } = withProviders();
  const rows = subagents.map((words) => words.split(' '));
  const saves = [
    ...Object.entries(profiles).map(([name, model]) => profile(name, model)),
    ...subagents.map((words) => `/subagent save ${words} "Does its job."\n`),
  ];
  expect(await answers([...saves, ...rows.map(([name]) => `/task ${name} go\n`)].join(''))).toEqual(
    rows.map(([, on]) => from(profiles[on])),
  );
  for (const [name, on, mode] of rows) {
    const systemPrompt = mode === 'auto' ? from(profiles[on]) : 'Does its job.';
    expect(JSON.parse(user.read(join(user.store, 'subagents', `${name}.json`)))).toMatchObject({
      name,
      profile: on,
      mode,
      systemPrompt,
    });
  }
});

test('balancers over two and three providers carry their subagents through an outage', async () => {
  const { answers } = withProviders();
  const [limited, down] = [await chatServer(httpError(429)), await chatServer(httpError(503))];
  await answers(`/set retrywait 1\n${profile('claude-primary', 'sonnet')}${profile('openai-backup', 'gpt')}${profile('gemini-fallback', 'flash')}
    /profile save loadbalancer resilient-lb failover claude-primary openai-backup
    /subagent save auto-reviewer resilient-lb manual "Reviews changes."
    /profile save loadbalancer ci-resilient failover claude-primary openai-backup gemini-fallback
    /subagent save test-failure-analyst ci-resilient manual "Explains failures."
    /subagent save pr-summarizer ci-resilient auto "Sums up a pull request."
    /subagent save release-noter ci-resilient auto "Drafts release notes."`);
  expect(await answers('/task auto-reviewer go')).toEqual([from('sonnet')]);
  expect(await answers('/task auto-reviewer go', { ANTHROPIC_BASE_URL: limited.url })).toEqual([from('gpt')]);
  const all = '/task test-failure-analyst go\n/task pr-summarizer go\n/task release-noter go';
  expect(await answers(all, { ANTHROPIC_BASE_URL: limited.url, OPENAI_BASE_URL: down.url })).toEqual(
    Array(3).fill(from('flash')),
  );
});

test('saving over a profile moves every subagent on it', async () => {
  const { answers } = withProviders();
  const names = ['reviewer', 'documenter', 'tester'];
  const tasks = names.map((name) => `/task ${name} go\n`).join('');
  const saves = names.map((name) => `/subagent save ${name} team-claude manual "Does its job."\n`).join('');
  const upgrade = `${profile('team-claude', 'opus').trimEnd()}   # replaces it\n`;
  expect(await answers(profile('team-claude', 'sonnet') + saves + tasks + upgrade + tasks)).toEqual([
    ...Array(3).fill(from('sonnet')),
    ...Array(3).fill(from('opus')),
  ]);
});

test('a profile keeps the tool restriction that was in force when it was saved', async () => {
  const { user, answers } = withProviders();
  const settings = join(user.store, 'settings.json');
  user.write(settings, { coreTools: ['read_file', 'glob', 'search_file_content'], excludeTools: ['glob'] });
  await answers(
    `${profile('read-only-claude', 'sonnet')}/subagent save analyzer read-only-claude manual "Only looks."`,
  );
  user.write(settings, {});
  await answers('/task analyzer go');
  expect(mock.getLastRequest().body.tools.map((tool) => tool.function.name)).toEqual(['read', 'grep', 'give_up']);
});
