import { statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { marked } from 'marked';
import { chromium } from 'playwright-core';
import { describe, expect, onTestFinished, test } from 'vitest';
import { byTask, calls, chatServer, httpError, silence } from '../harness/chat-server.ts';
import { newUser } from '../harness/user.ts';
import { checkout, turnOf } from '../isolation/checkout.ts';
import { needed } from './programs.ts';

const hostile = (url) =>
  `"'></pre></title></svg></details><script>document.title='ran'</script><img src=${url} onerror=alert(1)>` +
  ` | \\| \` @octocat ![a](${url}) [b](${url}) ${url} \x1b[2J\u202e\n\`\`\`\`\n# Heading\n<style>@import "${url}";</style>`;

/** A run with a retry, a failover, a change and a failure, and markup wherever text can be put. */
async function hostileRun() {
  const user = newUser();
  const trap = await chatServer(httpError(404));
  const text = hostile(trap.url);
  const answer = (task, messages) => {
    if (task.startsWith('fail')) return httpError(400, { message: text });
    if (messages.length > 2) return text;
    return { text, ...calls(['write', { path: '<img src=x>|`.txt', content: text }], ['<b>', text]) };
  };
  const [down, up] = [await chatServer(httpError(503, { message: text })), await chatServer(byTask(answer))];
  const prices = { 'price.input': 3, 'price.output': 15 };
  user.profile('down', down.url, prices);
  user.profile('up', up.url, prices, { model: '<i>m</i>|`@x' });
  user.balancer('both', 'failover', ['down', 'up']);
  user.subagent('agent', 'both');
  const items = [`work ${text.replaceAll('\n', ' ')}`, 'fail \\| `` | <u>'].join('\n');
  await user.run(['task', 'agent', `{item} ${text}`, '--each', '-', '--concurrency', '1'], { input: items });
  return { user, trap };
}

const CHROMIUM = needed('chromium');

test.skipIf(CHROMIUM.isSkipped)('the page shows hostile text as text, and runs and requests nothing', async () => {
  const { user, trap } = await hostileRun();
  const path = (await user.ok(['run', 'report', 'last'])).stdout.trim();
  const browser = await chromium.launch({ executablePath: CHROMIUM.path });
  onTestFinished(() => browser.close());
  // With the policy off too, so that the escaping is shown to be enough by itself.
  for (const bypassCSP of [false, true]) {
    const page = await browser.newPage({ bypassCSP, viewport: { width: 360, height: 740 } });
    const happened = [];
    for (const name of ['request', 'dialog', 'console', 'pageerror'])
      page.on(name, (event) => happened.push(event.url?.() ?? `${name} ${event.text?.()}`));
    await page.goto(pathToFileURL(path).href);
    expect(await page.locator('.passage').first().isVisible()).toBe(false);
    await page.locator('.lane a').first().click();
    expect(await page.locator('.passage').first().innerText()).toContain("<script>document.title='ran'</script>");
    expect(await page.locator('body :is(script, img, style, i, u, [onerror], a:not([href^="#step-"]))').count()).toBe(
      0,
    );
    expect(await page.title()).toMatch(/^errand run .*: failed$/);
    expect(await page.locator('.diff .added').allInnerTexts()).toContain('+# Heading\n');
    expect(await page.locator('circle.failover').count()).toBeGreaterThan(0);
    expect(await page.locator('body').innerText()).toContain('\\u001b[2J\\u202e');
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
    const background = () => page.evaluate('getComputedStyle(document.body).backgroundColor');
    expect(await background()).toBe('rgb(246, 247, 249)');
    await page.emulateMedia({ colorScheme: 'dark' });
    expect(await background()).toBe('rgb(15, 18, 23)');
    expect(happened).toEqual([pathToFileURL(path).href]);
  }
  expect(trap.requests).toEqual([]);
});

test('in Markdown, hostile text stays inside code, and tables keep their shape', async () => {
  const { user } = await hostileRun();
  const { stdout } = await user.ok(['run', 'report', 'last', '--format', 'markdown']);
  const rendered = await marked(stdout);
  const outside = rendered.replace(/<code[^>]*>[^<]*<\/code>/g, '');
  expect(rendered).toContain('@octocat');
  expect(outside).not.toMatch(/octocat|<script|http|Heading|@|`|\|/);
  expect([...new Set(outside.match(/(?<=<)\w+/g))].sort().join(' ')).toBe(
    'details h2 h3 h4 li p pre summary table tbody td th thead tr ul',
  );
  const tables = marked.lexer(stdout).filter(({ type }) => type === 'table') as marked.Tokens.Table[];
  expect(
    tables
      .at(-1)
      .rows.at(-1)
      .map(({ text }) => text),
  ).toEqual(['`up`', '`` <i>m</i>|`@x ``', '$0.0002', '20', '0', '10']);
});

test('a report goes where it is told', async () => {
  const user = newUser();
  user.agentOn((await chatServer('Done.')).url);
  const { runId } = (await user.task()).record;
  const report = (...args) => user.run(['run', 'report', 'last', ...args]);
  expect((await report()).stdout).toBe(`${join(user.project, `errand-${runId}.html`)}\n`);
  expect((await report('--out', '-')).stdout).toBe(user.read(`errand-${runId}.html`));
  await report('--out', 'Summary.MD');
  expect(user.read('Summary.MD')).toContain('### Result\n\n```text\nDone.\n```');
  expect(await report('--out', 'none/a.html')).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('--out') });
});

test('a run is reported while it lives, once it has died, and after a resume', async () => {
  const user = newUser();
  const server = await chatServer(calls(['ls', {}]), silence, 'Done.');
  user.agentOn(server.url);
  const report = async () => (await user.ok(['run', 'report', 'last', '--format', 'markdown'])).stdout;
  const running = user.run(['task', 'agent', 'go']);
  await expect.poll(() => server.requests, { timeout: 20_000 }).toHaveLength(2);
  expect(await report()).toMatch(/: running\n[\s\S]*not ended yet[\s\S]*call ls/);
  running.kill('SIGKILL');
  await running;
  expect(await report()).toMatch(/: interrupted\n[\s\S]*Its process ended/);
  await user.ok(['run', 'resume', 'last']);
  expect(await report()).toMatch(/: succeeded\n[\s\S]*resumed 1 time[\s\S]*call ls[\s\S]*Done\./);
  const { stdout } = await user.ok(['run', 'report', 'last', '--out', '-']);
  expect(stdout.match(/<rect class="(earlier|succeeded)"|<line /g)).toHaveLength(3);
});

test("an isolated step's unmerged work is shown", async () => {
  const write = calls(['write', { path: 'new.txt', content: 'made\n' }]);
  const { user } = await checkout({ 'a.txt': 'a' }, (_task, messages) => (turnOf(messages) > 1 ? 'Done.' : write));
  await user.task(['--isolated', '--no-merge']);
  const { stdout } = await user.ok(['run', 'report', 'last', '--format', 'markdown']);
  expect(stdout).toMatch(/#### `new.txt`[\s\S]*\n\+made\n[\s\S]*- Merge: `kept/);
  await user.ok(['run', 'apply', 'last']);
  const later = (await user.ok(['run', 'report', 'last', '--format', 'markdown'])).stdout;
  expect(later).toContain('- Merge: `merged');
  expect(later.split('### Cost')[0]).toBe(stdout.split('### Cost')[0]);
});

describe('a large run', () => {
  test('shows short diffs whole beside a long one, and counts the files left out', async () => {
    const user = newUser();
    const write = (path, content) => ['write', { path, content }];
    const small = Array.from({ length: 201 }, (_, at) => write(`b${at}.txt`, `small ${at}\n`));
    user.agentOn((await chatServer(calls(write('a.txt', '漢字漢字\n'.repeat(100_000)), ...small), 'Done.')).url);
    await user.task();
    const { stdout } = await user.ok(['run', 'report', 'last', '--format', 'markdown']);
    expect(Buffer.byteLength(stdout)).toBeLessThan(2 ** 20);
    expect(stdout).toMatch(/has 2 more files[\s\S]*#### `a.txt`[\s\S]*characters cut[\s\S]*#### `b0.txt`/);
    expect(stdout.match(/^\+small \d+$/gm)).toHaveLength(199);
  });

  test('keeps what went wrong, says what is cut, and fits a job summary', async () => {
    const user = newUser();
    const long = { text: '漢'.repeat(9000) };
    user.agentOn((await chatServer(byTask((task) => (task.startsWith('209') ? httpError(400) : long)))).url);
    const input = Array.from({ length: 210 }, (_, at) => `${at} ${'字'.repeat(3000)}`).join('\n');
    await user.run(['task', 'agent', '{item}', '--each', '-', '--concurrency', '16', '-q'], { input });
    await user.ok(['run', 'report', 'last', '--out', 'a.md']);
    expect(statSync(join(user.project, 'a.md')).size).toBeLessThan(2 ** 20);
    expect(user.read('a.md')).toMatch(
      /50 of the 210 steps are shown[\s\S]*`210 · 209 字+…` \| `failed`[\s\S]*characters cut/,
    );
    await user.ok(['run', 'report', 'last', '--out', 'a.html']);
    expect(user.read('a.html')).toContain('200 of the 210 steps are shown');
  });
});
