import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Reply, STREAMS } from '../protocols.ts';
import { ANSWER } from '../rig.ts';
import { writeFiles } from '../write-files.ts';
import { type Case, occurrences, type Suite, times } from './site.ts';

/** In the order of `STREAMS`. */
const PROVIDERS = ['openai-compatible', 'anthropic', 'openai-responses', 'gemini'] as const;
/** Much smaller pieces would take a 10 MB reply past the limit of 128 MiB on the wire. */
const inPieces = (text: string): string[] => text.match(/.{1,25}/gs) ?? [];

export const transcript: Suite = {
  name: 'transcript',
  unit: 'turns',
  sizes: [2, 100, 1000],
  cases(site, turns) {
    writeFiles(site.project, Object.fromEntries(times(turns, (at) => [`${at}.txt`, `Note ${at}. ${'x'.repeat(400)}`])));
    const hasEvery = (text: string): boolean => new Set(text.match(/Note \d+\./g)).size === turns - 1;
    const sentEvery = (out: string): boolean => out.includes(ANSWER) && hasEvery(String(site.server.requests.at(-1)));
    const reading: Case['model'] = (requests) => {
      // Together, the earlier requests would fill a third of a gigabyte.
      requests.fill(Buffer.alloc(0), 0, -1);
      return requests.length < turns ? { name: 'read', args: { path: `${requests.length}.txt` } } : ANSWER;
    };
    return [
      // Each turn sends all the turns before it.
      { words: 'task agent Read.', model: reading, gives: sentEvery, jobGrowth: 100 },
      { words: 'run status last --json', gives: (out) => JSON.parse(out).steps[0].turns === turns },
      { words: 'run list', gives: 'succeeded' },
      { words: 'run log last', gives: hasEvery },
      { words: 'run log last --json', gives: hasEvery },
      { words: 'run report last --out -', gives: ANSWER },
      { words: 'run report last --format markdown', gives: ANSWER },
      { words: 'run resume last Again.', gives: sentEvery },
      { words: 'task agent Again. --fork last', gives: sentEvery },
    ];
  },
};

export const reply: Suite = {
  name: 'reply',
  unit: 'kB',
  sizes: [1, 1000, 10_000],
  cases(site, kB) {
    const text = times(kB * 20, (at) => `Line ${at} of a "long" reply.`.padEnd(49, '.')).join('\n');
    const profile = JSON.parse(readFileSync(join(site.store, 'profiles/mock.json'), 'utf8'));
    const cases = Object.values(STREAMS).flatMap((stream, index) => {
      const provider = PROVIDERS[index];
      writeFiles(site.store, { [`profiles/${provider}.json`]: JSON.stringify({ ...profile, provider }) });
      function sending(name: string, sent: Reply, gives: Case['gives'], cut?: typeof inPieces): Case {
        let events = Buffer.alloc(0);
        return {
          name: `${provider}: ${name}`,
          words: `task agent Go. --profile ${provider}`,
          before: () => {
            events = Buffer.from(stream(sent, 1, cut));
          },
          model: (requests) => (requests.length === 1 ? events : ANSWER),
          gives,
        };
      }
      const writing = (name: string, cut?: typeof inPieces): Case => {
        const path = `${provider} ${name}.txt`;
        const isWritten = (): boolean => readFileSync(join(site.project, path), 'utf8') === text;
        return sending(name, { name: 'write', args: { path, content: text } }, isWritten, cut);
      };
      const isPrinted = (out: string): boolean => out === `${text}\n`;
      return [
        writing('call'),
        ...(provider === 'gemini' ? [] : [writing('call in pieces', inPieces)]),
        sending('text', text, isPrinted),
        sending('text in pieces', text, isPrinted, inPieces),
      ];
    });
    return [
      ...cases,
      { words: 'run list', gives: 'succeeded' },
      { words: 'run status last --json', gives: (out) => JSON.parse(out).output === text },
      { words: 'run log last', gives: (out) => occurrences(out, 'reply.') === kB * 20 },
      { words: 'run report last --out -', gives: 'Line 0 of' },
    ];
  },
};
