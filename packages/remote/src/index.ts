export { remoteExecutor } from './executor.ts';
export type { Station } from './host.ts';
export { withLink } from './link.ts';
export type { Shipment, Shipper } from './remote.ts';
export { ANY, ableWorkers, type Need, onlineWorkers, USUAL_LEASE_MS } from './roster.ts';
export { BRANCH_PATTERN, type Code, type Files, type Job, NAME_PATTERN, type Presence, type Terms } from './schemas.ts';
export { serve } from './serve.ts';
export { projectId, Transfer, transferRef } from './transfer.ts';
