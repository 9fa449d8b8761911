// node diff.mjs TRUSTED BASE HEAD: prints what HEAD would bring to BASE, as text that errand takes as an input.
// The change's author has no say in what is shown. It needs only Node and git, so that any CI can run it.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** git would call any file binary for one NUL, which can stand in a comment. Only these names are left to its guess. */
const USUALLY_BINARY = [
  'png jpg jpeg gif webp avif ico icns bmp tif tiff heic psd',
  'mp3 mp4 m4a mov webm ogg wav flac woff woff2 ttf otf eot',
  'pdf docx xlsx pptx odt ods zip gz tgz bz2 xz zst 7z tar jar whl',
  'wasm exe dll so dylib class pyc mo bin db sqlite parquet npy lockb',
].flatMap((line) => line.split(' '));

const [trusted = '', base, head] = process.argv.slice(2);
const repository = execFileSync('git', ['rev-parse', '--absolute-git-dir'], { encoding: 'utf8' }).trim();
const scratch = mkdtempSync(join(tmpdir(), 'errand-diff-'));
const attributes = join(scratch, 'attributes');
const tree = join(scratch, 'tree');

/** @type {(...args: string[]) => string} */
const git = (...args) =>
  execFileSync(
    'git',
    [`--git-dir=${repository}`, '--work-tree=.', '-c', `core.attributesFile=${attributes}`, ...args],
    {
      cwd: tree,
      env: { ...process.env, GIT_INDEX_FILE: join(scratch, 'index') },
      encoding: 'utf8',
      maxBuffer: Number.POSITIVE_INFINITY,
      stdio: ['ignore', 'pipe', 'inherit'],
    },
  );

try {
  const guessed = USUALLY_BINARY.map((end) => `*.${end} !diff\n*.${end.toUpperCase()} !diff\n`);
  writeFileSync(attributes, `* diff\n${guessed.join('')}`);
  // git takes .gitattributes and .gitmodules from its work tree, so it gets one with only the trusted attributes.
  mkdirSync(tree);
  git('read-tree', trusted);
  git('checkout-index', '--', ...git('ls-files', '-z', ':(glob)**/.gitattributes').split('\0').filter(Boolean));
  // Quoted, a name with an accent is octal escapes, which an agent's tools don't take.
  const options = ['--no-color', '--no-ext-diff', '--ignore-submodules=none'];
  const diff = git('-c', 'core.quotePath=false', 'diff', ...options, `${base}...${head}`, '--');
  // Decoding has replaced what isn't UTF-8, so that one file in another encoding doesn't stop a review.
  process.stdout.write(diff.replaceAll('\0', '\ufffd'));
} catch (error) {
  console.error(/** @type {Error} */ (error).message);
  process.exitCode = 2;
} finally {
  rmSync(scratch, { recursive: true });
}
