import { type ToolSetup, Unavailable } from '../setup.ts';
import type { Sandbox } from './sandbox.ts';

export function openSandbox(_setup: ToolSetup): Sandbox {
  const obstacle = 'this errand has no sandbox.';
  const refuse = (): Promise<never> => Promise.reject(new Unavailable(obstacle));
  return { obstacle: async () => obstacle, run: refuse, start: refuse, close: async () => {} };
}
