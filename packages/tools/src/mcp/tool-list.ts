import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { MIB, readText, writeStored } from '@errand/core';
import type { ToolSetup } from '../setup.ts';
import type { Definition } from './launch.ts';
import { validators } from './validators.ts';

export interface ListedTool {
  /** The server's own name for it. */
  name: string;
  description: string;
  parameters: object;
  readOnly: boolean;
}

/** Without an end, an agent that finds no use for the tools it knows would never learn of new ones. */
const KEPT_MS: number = 24 * 60 * 60 * 1000;

function pathOf(definition: Definition, { cwd, folders }: ToolSetup): string {
  const text = JSON.stringify(definition);
  const key = createHash('sha256')
    .update(text)
    .update(/\$\{workspace\}/.test(text) ? cwd : '');
  return join(folders.data, 'mcp-tools', `${key.digest('hex').slice(0, 32)}.json`);
}

/** The tools that a server had when it last started. A list that is missing or damaged only costs a start. */
export function rememberedTools(definition: Definition, setup: ToolSetup): ListedTool[] | undefined {
  const path = pathOf(definition, setup);
  try {
    const tools: unknown = JSON.parse(readText(path, 16 * MIB));
    return validators.toolList(tools) && Date.now() - statSync(path).mtimeMs < KEPT_MS ? tools : undefined;
  } catch {
    return undefined;
  }
}

export async function rememberTools(definition: Definition, setup: ToolSetup, tools: ListedTool[]): Promise<void> {
  await writeStored(pathOf(definition, setup), JSON.stringify(tools), 'private').catch(() => {});
}
