import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'rolldown';

/** The library's types stand alone in one file of declarations, which is shipped as it is. */
export function shippedTypes(root: string): Plugin {
  return {
    name: 'shipped-types',
    generateBundle(): void {
      const source = readFileSync(join(root, 'packages/api/src/library/types.ts'));
      this.emitFile({ type: 'asset', fileName: 'library.d.cts', source });
    },
  };
}
