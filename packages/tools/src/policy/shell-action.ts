import { posix } from 'node:path';
import { type Command, forEachChild, parse, type SyntaxNode, type Word } from 'unbash';
import type { ShellAction } from './action.ts';

/** Programs that run the rest of their arguments as a command. */
const WRAPPERS =
  /^(env|sudo|doas|xargs|time|nohup|nice|ionice|setsid|stdbuf|timeout|command|builtin|exec|find|watch|flock|busybox)$/;
const SHELLS = /^((ba|da|z|k|a)?sh|eval|trap|alias)$/;
const FIXED_PARTS: readonly string[] = ['Literal', 'SingleQuoted', 'AnsiCQuoted', 'DoubleQuoted'];
const DEEPEST_SHELL = 4;
const MOST_WRAPPED_WORDS = 32;

/** Takes a command line apart into the simple commands that it would run. */
export function shellAction(source: string, depth = 0): ShellAction {
  const action: ShellAction = {
    kind: 'shell',
    tool: 'bash',
    commands: [],
    doesMore: false,
    isOpaque: depth > DEEPEST_SHELL,
  };
  const visit = (node: SyntaxNode): void => {
    inspect(node, action, depth);
    forEachChild(node, visit);
  };
  if (!action.isOpaque) visit(parse(source));
  return action;
}

function inspect(node: SyntaxNode, action: ShellAction, depth: number): void {
  switch (node.type) {
    case 'Script':
      action.isOpaque ||= (node.errors?.length ?? 0) > 0;
      break;
    case 'CommandExpansion':
    case 'ProcessSubstitution':
    case 'ArithmeticCommandExpansion':
      action.isOpaque ||= !node.script;
      break;
    case 'Command':
      addCommand(node, action, depth);
      break;
    case 'Redirect':
      action.doesMore ||= !isHarmlessRedirect(node.operator, node.target?.text ?? '');
      break;
    // Each of these can set a variable such as PATH, or evaluate text that holds a command.
    case 'Assignment':
    case 'For':
    case 'Select':
    case 'Function':
    case 'Coproc':
    case 'TestCommand':
    case 'ArithmeticCommand':
    case 'ArithmeticFor':
    case 'ArithmeticExpansion':
    case 'FileDescriptorVariable':
      action.doesMore = true;
      break;
    case 'ParameterExpansion':
      action.doesMore ||= node.operation !== undefined || node.index !== undefined || node.prefix === '!';
      break;
  }
}

function isHarmlessRedirect(operator: string, target: string): boolean {
  if (operator === '<') return /^[\w./-]+$/.test(target) && !target.startsWith('/dev/');
  return target === '/dev/null' || (operator.endsWith('&') && /^(\d+|-)$/.test(target));
}

function isFixed(word: Pick<Word, 'parts'>): boolean {
  return (word.parts ?? []).every(
    (part) => FIXED_PARTS.includes(part.type) && (part.type !== 'DoubleQuoted' || isFixed(part)),
  );
}

function addCommand({ name, suffix }: Command, action: ShellAction, depth: number): void {
  if (!name) return;
  action.isOpaque ||= !isFixed(name);
  const args = suffix.filter((word) => word.type === 'Word' || word.type === 'Assignment');
  const words = [name.value, ...args.map((word) => (word.type === 'Word' ? word.value : word.text))];
  const programAt = (at: number): string => posix.basename(words[at] ?? '');
  const starts = WRAPPERS.test(programAt(0)) ? [...words.keys()].slice(0, MOST_WRAPPED_WORDS) : [0];
  const disguises = starts.map((at) => [programAt(at), ...words.slice(at + 1)].join(' '));

  const shell = starts.find((at) => SHELLS.test(programAt(at)));
  if (shell !== undefined) {
    const rest = words.slice(shell + 1).filter((word) => !/^-\w+$/.test(word));
    const inner = (programAt(shell) === 'eval' ? [rest.join(' ')] : rest).map((text) => shellAction(text, depth + 1));
    disguises.push(...inner.flatMap(({ commands }) => commands.flatMap((command) => command.disguises)));
    // A shell with no script runs whatever is piped to it.
    action.isOpaque ||= rest.length === 0 || inner.some(({ isOpaque }) => isOpaque);
  }
  action.commands.push({ text: words.join(' '), disguises });
}
