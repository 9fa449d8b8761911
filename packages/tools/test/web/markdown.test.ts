import { describe, expect, it } from 'vitest';
import { toMarkdown } from '../../src/web/markdown.ts';

const url = new URL('https://a.invalid/docs/page');

describe('HTML to Markdown', () => {
  it.each([
    ['<base href="/v2/"><a href="x">to x</a>', '[to x](https://a.invalid/v2/x)'],
    ['<a href="javascript:go()">go</a> <img src="data:image/png;base64,AA" alt="dot">', 'go dot'],
    ['<a href="/"><img src="a.png" alt="A"></a>', '[![A](https://a.invalid/docs/a.png)](https://a.invalid/)'],
    ['<p>snake_case &lt;T&gt;<svg><title>icon</title></svg><noscript>Turn it on</noscript>', 'snake_case <T>'],
    ['<pre>if a:\n  <b>b</b> ```</pre>', '````\nif a:\n  b ```\n````'],
    ['<pre><code class="language-js">a;\n  b;</code></pre>', '```js\na;\n  b;\n```'],
    [
      '<table><thead><tr><th>a<th>b<tbody><tr><td><td>x|y<tr><td><p>1<td>2</table>',
      '| a | b |\n| --- | --- |\n|  | x\\|y |\n| 1 | 2 |',
    ],
  ])('converts %s', (html, markdown) => expect(toMarkdown(html, url)).toBe(markdown));

  it('stops at the limit on time', () => {
    expect(() => toMarkdown('<p>a'.repeat(500_000), url, 0.01)).toThrow('takes longer than the limit of 0.01 s');
  });

  it('keeps the text of a deeply nested page', () => {
    expect(toMarkdown(`${'<span>'.repeat(6000)}a`, url, 60)).toBe('a');
  });
});
