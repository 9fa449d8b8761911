import { once } from 'node:events';
import type { Agents } from './agents.ts';
import type { Agent } from './status.ts';

export interface Report {
  ended: Agent[];
  asking: Agent[];
  /** Makes it all unreported again, for a caller that never got it. */
  takeBack(): void;
}

/** Tells of each end and each request for permission once. */
export class Reports {
  readonly #agents: Agents;
  readonly #toldRequests = new Set<string>();

  constructor(agents: Agents) {
    this.#agents = agents;
  }

  /** The next news. It is empty when no agent runs, and undefined once the signal has fired. */
  async next(signal: AbortSignal): Promise<Report | undefined> {
    const agents = this.#agents;
    for (;;) {
      const turn = new AbortController();
      // Listened for first, so that what happens during the reads is not missed.
      const change = once(agents.live.news, 'change', { signal: AbortSignal.any([signal, turn.signal]) }).catch(
        () => {},
      );
      try {
        const { isBusy } = agents.live;
        const owed = await agents.list(await agents.register.owed());
        if (signal.aborted) return undefined;
        const report = this.#claim(owed);
        if (report.ended.length + report.asking.length > 0 || !(isBusy || agents.live.isBusy)) return report;
        await change;
      } finally {
        turn.abort();
      }
    }
  }

  #claim(owed: readonly Agent[]): Report {
    const { register, live } = this.#agents;
    const told = this.#toldRequests;
    const keysOf = ({ id, requests }: Agent): string[] => requests.map(({ request }) => `${id} ${request}`);
    // One that was resumed during the reads owes its next end.
    const ended = owed.filter(({ id, isAlive }) => !isAlive && !live.recordOf(id) && register.settle(id));
    const asking = owed.filter((agent) => agent.isHere && keysOf(agent).some((key) => !told.has(key)));
    for (const key of asking.flatMap(keysOf)) told.add(key);
    return {
      ended,
      asking,
      takeBack() {
        for (const { id } of ended) register.owe(id);
        for (const key of asking.flatMap(keysOf)) told.delete(key);
        live.news.emit('change');
      },
    };
  }
}
