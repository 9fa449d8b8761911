import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join, sep } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { CLI } from '../errand.ts';
import { ANSWER } from '../rig.ts';
import { freePort, started } from '../servers.ts';
import { writeFiles } from '../write-files.ts';
import { storeCrowd } from './crowd.ts';
import { type Case, calling, occurrences, type Site, type Suite } from './site.ts';

const WRITE = { name: 'write', args: { path: 'new.txt', content: 'New.\n' } };

function storeCases(site: Site, size: number): Case[] {
  const stored = (path: string): string =>
    existsSync(join(site.store, path)) ? readFileSync(join(site.store, path), 'utf8') : '';
  const holds = (path: string, text: string) => (): boolean => stored(path).includes(text);
  const lacks = (path: string, text: string) => (): boolean => !stored(path).includes(text);
  const set = (text: string): Case['gives'] => holds('settings.json', text);
  const url = `${site.server.url}/v1`;
  const table: [words: string, gives: Case['gives'], more?: Partial<Case>][] = [
    ['--version', /^\d+\.\d+/],
    ['provider', 'anthropic'],
    ['provider openai-compatible', set('openai-compatible')],
    [`baseurl ${url}`, set(url), { name: 'baseurl URL' }],
    ['model mock-model', set('mock-model')],
    ['keyfile key.txt', set('key.txt')],
    ['key', set('auth-key-name'), { input: 'a-key-of-the-benchmark' }],
    ['key save work --yes', 'work', { input: 'a-key-of-the-benchmark' }],
    ['key load work', set('"work"')],
    ['key list', 'work'],
    ['key none', lacks('settings.json', 'auth-key')],
    ['key delete work --yes', 'Deleted'],
    ['auth anthropic login team --yes', 'team', { input: 'a-key-of-the-benchmark' }],
    ['auth status', 'team'],
    ['set retries 3', set('"retries": 3')],
    ['set modelparam temperature 0.5', set('0.5')],
    ['set unset retries', lacks('settings.json', 'retries')],
    ['set', 'mock-model'],
    ['profile save model new --set retries=2', holds('profiles/new.json', '"retries": 2')],
    ['profile save loadbalancer both failover new p0', holds('profiles/both.json', 'p0')],
    ['profile show new --json', url],
    ['profile edit new', 'Saved'],
    ['profile load p0', set('MOCK_KEY')],
    ['profile set-default p0', set('p0')],
    ['profile status both', 'p0'],
    ['profile list', (out) => out.match(/^p\d+ /gm)?.length === size / 5],
    ['profile test p0', 'p0', { isStore: false }],
    ['profile delete both --yes', lacks('profiles/both.json', 'p0')],
    ['profile import llxprt --yes', holds('profiles/brought.json', 'mock-model')],
    ['subagent save new p0 manual Help. --tools read,grep', holds('subagents/new.json', 'grep')],
    ['subagent show s0', 'Review the code'],
    ['subagent show s0 --json', (out) => JSON.parse(out).profile === 'p0'],
    ['subagent edit new', 'Saved'],
    ['subagent export s0 --format claude', 'name: s0'],
    ['subagent import helper.md --profile p0 --yes', holds('subagents/helper.json', 'Help out.')],
    ['subagent delete new --yes', lacks('subagents/new.json', 'grep')],
    ['subagent init p0 --yes', holds('subagents/orchestrator.json', 'p0')],
    ['subagent team cheap p0', set('cheap')],
    ['subagent list', (out) => out.match(/^s\d+ /gm)?.length === size],
    ['subagent list --json', (out) => occurrences(out, 'Reviews part') === size],
    ['subagent check', 'Errors: 0'],
    ['subagent show s0x', /Did you mean.*s0/, { exitCode: 2 }],
    ['trust --yes', 'local.json'],
    ['trust --revoke', 'no longer trusted'],
    ['completion bash', 'complete'],
  ];
  return table.map(([words, gives, more]) => ({ words, gives, isStore: true, ...more }));
}

/** The least that a command must do if a change by hand is to show at once: with a cache of its own, and without. */
function floorCases({ project, store }: Site, size: number): Case[] {
  const works = { 'looks at': 'fs.statSync(path)', 'reads and parses': "JSON.parse(fs.readFileSync(path, 'utf8'))" };
  return Object.entries(works).map(([what, work], at) => {
    const script = `const fs = require('node:fs');
      const folder = ${JSON.stringify(join(store, 'subagents', sep))};
      const paths = fs.readdirSync(folder).map((name) => folder + name);
      for (const path of paths) ${work};
      fs.writeSync(1, String(paths.length));`;
    writeFiles(project, { [`floor-${at}.cjs`]: script });
    const name = `a bare script that ${what} each subagent`;
    return { name, program: process.execPath, words: `floor-${at}.cjs`, gives: (out) => +out >= size, isStore: true };
  });
}

function runCases(site: Site): Case[] {
  const hasFile = (): boolean => existsSync(join(site.project, 'new.txt'));
  const statusHas = async (text: string): Promise<boolean> =>
    (await site.errand('run status last --json')).includes(text);
  /** A run that asks to write one file after another. */
  const asking: Pick<Case, 'model' | 'before'> = {
    model: () => ({ name: 'write', args: { path: `asked/${performance.now()}`, content: '' } }),
    async before() {
      while (!(await statusHas('asked/'))) await sleep(20);
    },
  };
  return [
    { words: 'task s0 Go.', gives: ANSWER },
    { words: 'task lead Go.', gives: ANSWER, name: 'task, for one that may delegate to all' },
    { words: 'run resume last Again.', gives: ANSWER },
    { words: 'run list', gives: 'succeeded', isStore: true },
    { words: 'run status last --json', gives: ANSWER, isStore: true },
    { words: 'run wait last', gives: ANSWER, isStore: true },
    { words: 'run log last', gives: 'Again.', isStore: true },
    { words: 'run report last --out -', gives: 'Again.' },
    { words: 'run archive last', gives: 'rchived', isStore: true },
    calling('task, with a write', WRITE, hasFile),
    { words: 'run diff last', gives: '+New.' },
    { words: 'run undo last --yes', gives: () => !hasFile() },
    calling('task --no-merge, with a write', WRITE, 'Wrote', '--no-merge'),
    { words: 'worktrees --list', gives: 'errand/' },
    { words: 'run apply last', gives: hasFile },
    {
      words: 'task s0 Go. --permissions ask --background',
      gives: () => statusHas('running'),
      model: asking.model,
      before: () => rmSync(join(site.project, 'new.txt')),
    },
    { words: 'run send last Hurry.', gives: 'gets it', ...asking },
    { words: 'run deny last', gives: 'Denied', ...asking },
    { words: 'run approve last', gives: 'Approved', ...asking },
    { words: 'run stop last', gives: () => statusHas('interrupted'), ...asking },
    {
      words: 'run prune --older-than 0 --yes',
      gives: async () => !(await site.errand('run list')).includes('succeeded'),
    },
    { words: 'doctor', gives: 'git' },
    { words: '--help', gives: 'Exit codes' },
  ];
}

/** Every command of the table, with so many subagents stored. */
export const commands: Suite = {
  name: 'commands',
  unit: 'subagents',
  sizes: [5, 500, 5000],
  repeats: true,
  async cases(site, size) {
    storeCrowd(site, size);
    writeFiles(site.project, {
      'key.txt': 'a-key-of-the-benchmark',
      'helper.md': '---\nname: helper\ndescription: Helps.\n---\nHelp out.\n',
      'llxprt/profiles/brought.json': readFileSync(join(site.store, 'profiles/mock.json'), 'utf8'),
      '.errand/subagents/local.json': JSON.stringify({ name: 'local', profile: 'p0', systemPrompt: 'Help.' }),
    });
    await site.errand('subagent save lead p0 manual Lead. --subagents *');
    const floors = floorCases(site, size);
    for (const words of ['init -q', 'add .', 'commit -qm Start']) site.git(words);
    const cases = [...floors, ...storeCases(site, size), ...runCases(site)];
    const listed = (await site.errand('--help')).match(/(?<=^ {2}\/)[a-z-]+( [a-z-]+)*/gm) ?? [];
    // These two have other suites.
    const timed = ['mcp', 'worker list', ...cases.map(({ words }) => words)];
    const missed = listed.filter((name) => !timed.some((words) => `${words} `.startsWith(`${name} `)));
    if (missed.length > 0) throw new Error(`No case times ${missed.join(', ')}.`);
    return cases;
  },
};

export const worker: Suite = {
  name: 'worker',
  unit: 'worker',
  sizes: [1],
  repeats: true,
  async cases(site) {
    const port = await freePort();
    site.env.ERRAND_QUEUE = `redis://127.0.0.1:${port}`;
    for (const [command, ready] of [
      [['redis-server', '--bind', '127.0.0.1', '--port', port, '--save', ''], 'Ready to accept'],
      [[CLI, 'worker', '--name', 'one'], 'one'],
    ] as const) {
      const child = await started([...command], ready, site.project, site.env);
      site.endings.push(() => child.kill('SIGKILL'));
    }
    return [
      { words: 'worker list', gives: 'one' },
      { words: 'task agent Go. --worker one --project none', gives: ANSWER },
    ];
  },
};
