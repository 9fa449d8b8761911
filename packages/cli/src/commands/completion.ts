import { type Command, command } from '../command.ts';

/** yargs's name for it, which shells' existing snippets use. */
export const COMPLETE_FLAG = '--get-yargs-completions';

const SCRIPTS = {
  bash: `_errand() {
  local word
  COMPREPLY=()
  while IFS= read -r word; do COMPREPLY+=("$word"); done < <(errand ${COMPLETE_FLAG} "\${COMP_WORDS[@]:0:COMP_CWORD+1}" 2>/dev/null)
}
complete -o default -F _errand errand`,
  zsh: `_errand() {
  local -a found
  found=(\${(f)"$(errand ${COMPLETE_FLAG} "\${(@)words[1,CURRENT]}" 2>/dev/null)"})
  if (( $#found )); then compadd -- $found; else _files; fi
}
compdef _errand errand`,
} as const;

export const COMPLETION_COMMAND: Command = command({
  name: 'completion',
  summary: 'Print a script that completes commands, flags and saved names in your shell',
  args: {
    shell: { describe: 'The shell; by default, the one in $SHELL', choices: ['bash', 'zsh'], count: 'optional' },
  },
  examples: ['completion bash >> ~/.bashrc', 'completion zsh >> ~/.zshrc'],
  run: async ({ shell }, { session }) => ({
    text: SCRIPTS[shell ?? (session.env.SHELL?.endsWith('zsh') ? 'zsh' : 'bash')],
  }),
});
