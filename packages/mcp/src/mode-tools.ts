import type { AgentService } from '@errand/api';
import type { McpServer } from '@modelcontextprotocol/server';
import { offer } from './tool.ts';

export const ORCHESTRATING =
  'Orchestration mode is on. Only delegate: give every step of the work to a subagent with launch_agent, independent steps at the same time, and collect the answers with wait. Keep your own context for planning and checking. If a step cannot be delegated, ask the user for an exception for that one step. You may suggest turning the mode off, but only the user decides that.';

export function offerModeTools(server: McpServer, service: AgentService): void {
  offer(server, {
    name: 'orchestration-mode',
    takes: 'orchestration',
    description:
      'Set or get whether you are to delegate all work in this project. While it is on, follow the instructions in the reply. Turn it off only when the user says so.',
    run({ enabled }) {
      const { isOn, path } = service.orchestration(enabled);
      return { orchestration_mode: isOn, marker_path: path, ...(isOn && { instructions: ORCHESTRATING }) };
    },
  });
  offer(server, {
    name: 'model-selection-mode',
    takes: 'selection',
    description:
      'Set or get whether launch_agent takes provider, model and effort. "smart", the default, refuses them. "user-approved-overrides" takes them for 30 minutes. Set that only after the user has agreed to it.',
    run({ mode }) {
      const { openedAt, remainingMs, path } = service.overrideWindow(mode && mode !== 'smart');
      return {
        model_selection_mode: openedAt ? 'user-approved-overrides' : 'smart',
        enabled_at: openedAt,
        window_remaining_ms: remainingMs,
        marker_path: path,
      };
    },
  });
}
