/** The keys of every dialect, folded, by what they mean. */
const KEYS = {
  name: 'name',
  description: 'description',
  prompt: 'developerinstructions systemprompt prompt instructions',
  model: 'model',
  allow: 'tools allowedtools allowtools coretools enabledtools includetools toolwhitelist',
  deny: 'disallowedtools deniedtools denytools excludetools excludedtools disabledtools blockedtools forbiddentools deny',
  permission: 'permission permissions',
  mode: 'permissionmode sandboxmode approvalpolicy',
  readOnly: 'readonly',
  webSearch: 'websearch',
  features: 'features',
  turns: 'maxturns steps maxsteps',
  minutes: 'timeoutmins',
  disable: 'disable disabled',
  enable: 'enable enabled',
  writable: 'writable writeable',
  menu: 'mode',
  isolation: 'isolation',
  servers: 'mcpservers',
  hooks: 'hooks',
  agents: 'agents',
  kind: 'kind',
  /** These only shape another tool's menus. */
  cosmetic:
    'color displayname nicknamecandidates argumenthint hidden target userinvocable userinvokable infer ' +
    'disablemodelinvocation metadata version author tags category license title id emoji icon',
  unused:
    'temperature topp effort modelreasoningeffort variant options skills memory background initialprompt ' +
    'handoffs conflictswith sandboxworkspacewrite',
} as const;

export type Meaning = keyof typeof KEYS;

export const fold = (word: string): string => word.toLowerCase().replace(/[\s_-]/g, '');

const MEANINGS: ReadonlyMap<string, Meaning> = new Map(
  Object.entries(KEYS).flatMap(([meaning, keys]) => keys.split(' ').map((key) => [key, meaning as Meaning] as const)),
);
const RESTRICTING =
  /tool|^t[ols]{3,5}$|allow|deny|denied|per?mi[st]|restrict|forbid|block(ed|list)|(black|white)list|exclude|sandbox|readonly|disable|approv|guard|access$|^(no|can)(write|edit|bash|shell|network)/;
const ADVISORY = /^(related|recommended|suggested|optional|required)/;

export function meaningOf(key: string): Meaning | undefined {
  return MEANINGS.get(fold(key));
}

/** Whether ignoring a key could give an agent more than its author meant. */
export function mayRestrict(key: string): boolean {
  const meaning = meaningOf(key);
  if (meaning) return !['name', 'description', 'prompt', 'model', 'menu', 'cosmetic', 'unused'].includes(meaning);
  return RESTRICTING.test(fold(key)) && !ADVISORY.test(fold(key));
}

/** The path to a restriction inside a value that errand would otherwise leave out, such as `constraints.forbidden_paths`. */
export function restrictionWithin(value: unknown, depth = 3): string | undefined {
  if (depth === 0 || typeof value !== 'object' || value === null) return undefined;
  for (const [key, inner] of Object.entries(value)) {
    if (inner === null) continue;
    const isRestriction =
      ['allow', 'deny', 'permission', 'mode', 'readOnly'].includes(meaningOf(key) ?? '') ||
      /^(allowed|disallowed|denied|forbidden|restricted|blocked)(tools|paths|files|commands|dir)/.test(fold(key));
    if (isRestriction) return key;
    const below = restrictionWithin(inner, depth - 1);
    if (below) return `${key}.${below}`;
  }
  return undefined;
}
