export interface Preset {
  name: string;
  command: readonly [string, ...string[]];
  package: string;
  loginAdvice: string;
  /** The variables that are its own. */
  variables: RegExp;
  /** Where it takes its model on the command line. */
  modelFlag?: string;
  /** Where its own tools can be switched off, how. */
  lending?: { env: Record<string, string>; meta(systemPrompt: string): Record<string, unknown> };
}

export const PRESETS: ReadonlyMap<string, Preset> = new Map<string, Preset>([
  [
    'claude',
    {
      name: 'Claude Code',
      command: ['claude-agent-acp'],
      package: '@agentclientprotocol/claude-agent-acp',
      loginAdvice: 'Run claude, and log in there.',
      variables: /^(ANTHROPIC|CLAUDE|DISABLE)_/,
      lending: {
        env: {
          // It would otherwise read any @path in a prompt by itself.
          CLAUDE_CODE_DISABLE_ATTACHMENTS: '1',
          // errand's tools are to be shown at once and whole, and a call may wait long for a build or a child.
          ENABLE_TOOL_SEARCH: 'false',
          CLAUDE_CODE_MAX_MCP_DESCRIPTION_LENGTH: '100000',
          CLAUDE_CODE_MCP_TOOL_IDLE_TIMEOUT: '0',
        },
        meta: (systemPrompt) => ({
          systemPrompt,
          claudeCode: {
            options: { tools: [], allowedTools: ['mcp__errand'], settingSources: ['user'], strictMcpConfig: true },
          },
        }),
      },
    },
  ],
  [
    'codex',
    {
      name: 'Codex',
      command: ['codex-acp'],
      package: '@agentclientprotocol/codex-acp',
      loginAdvice: 'Run codex login.',
      variables: /^(OPENAI|CODEX)_/,
    },
  ],
  [
    'gemini',
    {
      name: 'Gemini CLI',
      command: ['gemini', '--acp'],
      package: '@google/gemini-cli',
      loginAdvice: 'Run gemini, and log in there.',
      variables: /^(GEMINI|GOOGLE)_/,
      modelFlag: '--model',
    },
  ],
]);
