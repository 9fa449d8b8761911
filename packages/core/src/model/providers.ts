import { unknownName } from '../nearest.ts';
import { UsageError } from '../usage-error.ts';
import { ACP } from './acp.ts';

export type ProtocolName = 'chat' | 'responses' | 'anthropic' | 'gemini';

export interface Provider {
  /** Chat completions unless given. */
  protocol?: ProtocolName;
  /** The protocol at `url`, where it differs from the one spoken elsewhere. */
  ownProtocol?: ProtocolName;
  url?: string;
  /** Lets the user's environment move the usual URL. */
  urlVariable?: string;
  /** Read for the usual URL only. */
  keyVariable?: string;
  keyIsOptional?: true;
  keyHeader?: string;
}

const OPENAI: Provider = {
  url: 'https://api.openai.com/v1',
  urlVariable: 'OPENAI_BASE_URL',
  keyVariable: 'OPENAI_API_KEY',
};

export const REPLAY = 'replay';

export const PROVIDERS: Readonly<Record<string, Provider>> = {
  openai: { ...OPENAI, ownProtocol: 'responses' },
  'openai-responses': { ...OPENAI, protocol: 'responses' },
  'openai-compatible': {},
  anthropic: {
    protocol: 'anthropic',
    url: 'https://api.anthropic.com',
    urlVariable: 'ANTHROPIC_BASE_URL',
    keyVariable: 'ANTHROPIC_API_KEY',
  },
  gemini: {
    protocol: 'gemini',
    url: 'https://generativelanguage.googleapis.com',
    urlVariable: 'GOOGLE_GEMINI_BASE_URL',
    keyVariable: 'GEMINI_API_KEY',
  },
  [REPLAY]: {},
  [ACP]: {},
  azure: { urlVariable: 'AZURE_OPENAI_BASE_URL', keyVariable: 'AZURE_OPENAI_API_KEY', keyHeader: 'api-key' },
  cerebras: { url: 'https://api.cerebras.ai/v1', keyVariable: 'CEREBRAS_API_KEY' },
  chutes: { url: 'https://llm.chutes.ai/v1', keyVariable: 'CHUTES_API_KEY' },
  deepseek: { url: 'https://api.deepseek.com/v1', keyVariable: 'DEEPSEEK_API_KEY' },
  fireworks: { url: 'https://api.fireworks.ai/inference/v1', keyVariable: 'FIREWORKS_API_KEY' },
  groq: { url: 'https://api.groq.com/openai/v1', keyVariable: 'GROQ_API_KEY' },
  huggingface: { url: 'https://router.huggingface.co/v1', keyVariable: 'HF_TOKEN' },
  kimi: { url: 'https://api.kimi.com/coding/v1', keyVariable: 'KIMI_API_KEY' },
  litellm: { url: 'http://127.0.0.1:4000/v1', keyVariable: 'LITELLM_API_KEY', keyIsOptional: true },
  'llama.cpp': { url: 'http://localhost:8080/v1' },
  'lm-studio': { url: 'http://127.0.0.1:1234/v1' },
  makora: { url: 'https://inference.makora.com/v1', keyVariable: 'MAKORA_API_KEY' },
  mistral: { url: 'https://api.mistral.ai/v1', keyVariable: 'MISTRAL_API_KEY' },
  moonshot: { url: 'https://api.moonshot.ai/v1', keyVariable: 'MOONSHOT_API_KEY' },
  ollama: { url: 'http://127.0.0.1:11434/v1' },
  'ollama-cloud': { url: 'https://ollama.com/v1', keyVariable: 'OLLAMA_API_KEY' },
  openrouter: { url: 'https://openrouter.ai/api/v1', keyVariable: 'OPENROUTER_API_KEY' },
  qwen: { url: 'https://dashscope.aliyuncs.com/compatible-mode/v1', keyVariable: 'DASHSCOPE_API_KEY' },
  synthetic: { url: 'https://api.synthetic.new/openai/v1' },
  together: { url: 'https://api.together.ai/v1', keyVariable: 'TOGETHER_API_KEY' },
  xai: { url: 'https://api.x.ai/v1', keyVariable: 'XAI_API_KEY' },
  zai: { protocol: 'anthropic', url: 'https://api.z.ai/api/anthropic', keyVariable: 'ZAI_API_KEY' },
};

export const PROVIDER_NAMES: readonly string[] = Object.keys(PROVIDERS);

/** LLxprt Code's names that differ by more than case and punctuation. */
const SPELLINGS: ReadonlyMap<string, string> = new Map([
  ['openaivercel', 'openai'],
  ['qwenvercel', 'qwen'],
  ['cerebrascode', 'cerebras'],
  ['chutesai', 'chutes'],
]);

const SUBSCRIPTIONS: ReadonlyMap<string, string> = new Map([
  ['claudecode', 'anthropic'],
  ['codex', 'openai'],
]);

const squashed = (name: string): string => name.toLowerCase().replace(/[ ._-]/g, '');

/** The table's name for a provider, however it was spelled. */
export async function requireProvider(name: string): Promise<string> {
  const typed = squashed(name);
  const found = SPELLINGS.get(typed) ?? PROVIDER_NAMES.find((known) => squashed(known) === typed);
  if (found) return found;
  const instead = SUBSCRIPTIONS.get(typed);
  if (instead) {
    throw new UsageError(
      `Provider "${name}" needs another program's login. Use "${instead}" with an API key, or an acp profile.`,
    );
  }
  throw new UsageError(await unknownName('provider', name, PROVIDER_NAMES));
}
