export { askOnce } from './ask-once.ts';
export { acpExecutor } from './executor.ts';
export type { AcpAgent, Guard, Lending, OwnTools, Surroundings } from './host.ts';
