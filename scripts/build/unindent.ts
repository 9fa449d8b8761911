import type { Plugin } from 'rolldown';
import { minifySync, Visitor } from 'rolldown/utils';

/** An indent that outlasts the removal of white space is in a text. This costs a fraction of reading the syntax tree. */
function hasIndentedText(code: string): boolean {
  const compact = minifySync('chunk.cjs', code, { compress: false, mangle: false });
  return compact.errors.length > 0 || compact.code.includes('\n\t');
}

/**
 * The bundle keeps its line breaks, and the minifier then indents too. In generated code that nests a hundred deep,
 * the tabs outweigh the code, and each byte is read, summed and copied at every start.
 */
export function unindent(): Plugin {
  return {
    name: 'unindent',
    generateBundle(_, bundle): void {
      for (const chunk of Object.values(bundle)) {
        if (chunk.type !== 'chunk') continue;
        // Only in a template can a line start inside a text.
        const texts: { start: number; end: number }[] = [];
        if (hasIndentedText(chunk.code))
          new Visitor({ TemplateElement: (text) => void texts.push(text) }).visit(this.parse(chunk.code));
        const indented = texts.filter(({ start, end }) => chunk.code.slice(start, end).includes('\n\t'));
        chunk.code = chunk.code.replace(/\n\t+/g, (indent, at: number) =>
          indented.some(({ start, end }) => start <= at && at < end) ? indent : '\n',
        );
      }
    },
  };
}
