import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { marked } from 'marked';
import { REPOSITORY } from '../harness/user.ts';

export const SHELLS = ['sh', 'bash', 'shell'];

function read(path) {
  const text = readFileSync(join(REPOSITORY, path), 'utf8');
  const tokens = [];
  marked.walkTokens(marked.lexer(text), (token) => void tokens.push(token));
  const all = (type) => tokens.filter((token) => token.type === type);
  return {
    path,
    text,
    /** A block with `title="PATH"` after its language is a file that the reader is to have. */
    blocks: all('code').map(({ lang = '', text }) => ({
      language: lang.split(' ')[0],
      file: /title="(.+)"/.exec(lang)?.[1],
      text,
    })),
    spans: all('codespan').map(({ text }) => text),
    links: [...all('link'), ...all('image')].map(({ href }) => href),
    anchors: all('heading').map(({ text }) =>
      text
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    ),
  };
}

const inDocs = readdirSync(join(REPOSITORY, 'docs')).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []));

export const PAGES = ['README.md', ...inDocs, 'examples/README.md']
  .filter((path) => existsSync(join(REPOSITORY, path)))
  .map(read);

export const page = (path) => PAGES.find((other) => other.path === path);

/** The lines of a page's shell blocks. */
export const commandsOf = ({ blocks }) =>
  blocks.flatMap(({ language, text }) => (SHELLS.includes(language) ? text.split(/(?<!\\)\n/) : []));

/** Whether a block's file is one of errand's own, which the manual names from the configuration folder. */
export const isStored = (file) => /^(settings\.json|profiles\/|subagents\/)/.test(file);
