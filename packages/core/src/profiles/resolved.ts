import type { Layer } from '../store/layer.ts';
import type { ToolLimit } from '../tool-limits.ts';
import type { ProfileSettings } from './schemas.ts';

/** A model profile ready for use: aliases are replaced, and its balancer's settings are laid over its own. */
export interface Member {
  name: string;
  provider: string;
  /** For `replay`, the path of the recording. */
  model: string;
  modelParams: Record<string, unknown>;
  settings: ProfileSettings;
  /** The buckets to rotate over. An empty list asks for a login without naming one. */
  buckets?: readonly string[] | undefined;
  /** Whether it is a load balancer's member. */
  isBalanced?: boolean;
  /** What a relative key file or recording is relative to. */
  baseFolder: string;
  readNamed?: Layer['readNamed'];
}

/** A plain profile is a balancer of one. */
export interface ResolvedProfile {
  name: string;
  policy: 'failover' | 'roundrobin';
  members: [Member, ...Member[]];
  maxTurns: number | undefined;
  maxTokens?: number | undefined;
  maxCost?: number | undefined;
  loopThreshold?: number | undefined;
  toolLimits: ToolLimit[];
}
