import type { Folders } from '../../folders.ts';
import type { Route } from '../route.ts';
import { Caps } from './caps.ts';
import { Monitor } from './monitor.ts';

/** A route, with the state that it shares with other steps and processes. */
export interface Lane {
  route: Route;
  monitor: Monitor;
  caps: Caps;
}

export function laneOf(folders: Folders, route: Route): Lane {
  return { route, monitor: new Monitor(folders, route), caps: new Caps(folders, route) };
}

/** The member's name, and the bucket's if it has one. */
export function labelOf({ route: { backend } }: Lane): string {
  return backend.bucket === undefined ? backend.profile : `${backend.profile} (${backend.bucket})`;
}
