export { checkAgents } from './check.ts';
export { exportAgent } from './export.ts';
export { importAgents } from './import.ts';
export { importLlxprt } from './llxprt.ts';
