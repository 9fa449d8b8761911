import { existsSync, realpathSync } from 'node:fs';
import { join, relative } from 'node:path';
import { errorMessage, listFolder, MIB, projectFolders, readProjectFile, sameName } from '@errand/core';

const INSTRUCTIONS_FILE = 'AGENTS.md';
const INSTRUCTIONS_LIMIT: number = MIB / 4;

// No date and no path: the same subagent then always starts alike, which providers cache.
const GROUND_RULES =
  "You run unattended, so nobody can answer questions. Paths are relative to the working directory. Your last message is the result. If you can't do the task, call give_up.";

/** The subagent's own text, untouched, then the ground rules, then each AGENTS.md from the project's root down to `cwd`. */
export function systemPrompt(own: string, cwd: string, warn: (message: string) => void): string {
  const sections = [own, GROUND_RULES];
  for (const folder of projectFolders(cwd).toReversed()) {
    const file = existsSync(join(folder, INSTRUCTIONS_FILE))
      ? INSTRUCTIONS_FILE
      : listFolder(folder).find((name) => sameName(name, INSTRUCTIONS_FILE));
    if (!file) continue;
    const path = join(folder, file);
    try {
      sections.push(`Project instructions, from ${relative(cwd, path)}:\n\n${readInstructions(cwd, path)}`);
    } catch (error) {
      warn(`Left ${INSTRUCTIONS_FILE} out of the prompt. ${errorMessage(error)}`);
    }
  }
  return sections.join('\n\n');
}

function readInstructions(cwd: string, path: string): string {
  // A link to CLAUDE.md is common. A link to .env would send a secret to the model.
  if (!/\.md$/i.test(realpathSync(path))) throw new Error(`${path} is a link to a file that isn't Markdown.`);
  return readProjectFile(cwd, path, INSTRUCTIONS_LIMIT).replaceAll('\r\n', '\n');
}
