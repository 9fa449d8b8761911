import { type Content, errorCode, type ToolCall } from '@errand/core';
import { parseArguments } from './arguments.ts';
import { capped } from './cap.ts';
import { Changes } from './files/changes.ts';
import { Gate } from './files/gate.ts';
import { permitter } from './policy/permit.ts';
import type { Redactor } from './secrets/redactor.ts';
import type { ToolSetup } from './setup.ts';
import { causeOf, Denial, type Tool, ToolError, type ToolResult } from './tool.ts';
import type { CallContext, ToolOutcome } from './toolbox.ts';

function outcome(call: ToolCall, result: ToolResult, redactor?: Redactor): ToolOutcome {
  const { note, isError = false } = result;
  const text = capped(result, redactor) + (note ? `\n[${redactor?.text(note) ?? note}]` : '');
  const content: Content[] = [{ type: 'text', text }, ...(result.image ? [result.image] : [])];
  return {
    message: { role: 'tool', callId: call.id, name: call.name, content, isError },
    changedFiles: [],
    ...(result.ending && { ending: result.ending }),
  };
}

export function failed(call: ToolCall, error: ToolError): ToolOutcome {
  const denial = error instanceof Denial && { denial: capped({ text: error.message }) };
  return { ...outcome(call, { text: error.message, isError: true }), ...denial };
}

function explained(error: unknown, action: string): ToolError {
  if (error instanceof ToolError) return error;
  const code = errorCode(error);
  const advice = code === 'ENOENT' || code === 'ENOTDIR' ? ' Check the path.' : '';
  return new ToolError(`Can't ${action}: ${causeOf(error).replace(/\.$/, '')}.${advice}`);
}

/** Runs one call: checks its arguments, caps its output, and turns any failure into a result that the model can read. */
export async function runCall(
  tool: Tool,
  call: ToolCall,
  setup: ToolSetup,
  context: CallContext,
): Promise<ToolOutcome> {
  const { cwd, redactor } = setup;
  const { signal } = context;
  const permit = permitter(setup.policy, context);
  const changes = new Changes(setup.tree);
  const gate = new Gate(setup, call.name, permit);
  let result: ToolOutcome;
  try {
    const args = parseArguments(call.arguments, tool);
    const ran = await tool.run(args, { cwd, callId: call.id, signal, permit, gate, changes, redactor });
    result = outcome(call, ran, redactor);
  } catch (error) {
    const cause = signal.aborted ? new ToolError('Not finished: the run was stopped.') : error;
    const failure = explained(cause, `${call.name} ${gate.names.join(' to ')}`.trim());
    failure.message = redactor.text(failure.message);
    result = failed(call, failure);
  }
  return { ...result, changedFiles: changes.files };
}
