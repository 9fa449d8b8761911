import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { errorMessage, UsageError } from '@errand/core';
import { Slots, statusOf } from '@errand/runner';
import { Worker } from 'bullmq';
import { Attempt } from './attempt.ts';
import type { Host } from './host.ts';
import { Link, PREFIX } from './link.ts';
import { announce, ownQueue, poolQueue, withdraw } from './roster.ts';
import { PROTOCOL, type Presence } from './schemas.ts';
import { digest } from './transfer.ts';

export interface Service extends Host, Pick<Presence, 'projects' | 'profiles' | 'concurrency'> {
  url: string;
  /** When it fires, the steps under way are finished, and no more are taken. */
  drain: AbortSignal;
  say(line: string): void;
}

const HEARTBEAT_MS = 1000;
/** A job that has been the death of this many workers is dropped. */
const MOST_STALLS = 3;

/** Serves steps until it has drained. */
export async function serve(service: Service): Promise<void> {
  const { name, projects, profiles, concurrency, leaseMs, drain, say } = service;
  const link = await Link.open(service.url);
  const pool = digest(
    JSON.stringify([PROTOCOL, projects.map((one) => `${one.name} ${one.id}`).sort(), profiles.toSorted()]),
  );
  let active = 0;
  const presence = (): Presence => ({
    name,
    protocol: PROTOCOL,
    pool,
    projects,
    profiles,
    concurrency,
    active,
    isDraining: drain.aborted,
    leaseMs,
  });
  const beatMs = Math.min(HEARTBEAT_MS, leaseMs / 4);
  let heartbeat: NodeJS.Timeout | undefined;
  try {
    // A worker that was killed holds its name until its lease runs out.
    for (let waited = 0; !(await announce(link, presence(), true)); waited += beatMs) {
      if (waited === 0) say(`The name "${name}" is taken. Waiting to see whether that worker is gone.`);
      if (waited > leaseMs) throw new UsageError(`A worker named "${name}" is already online. Choose another --name.`);
      if (drain.aborted) return;
      await sleep(beatMs);
    }
    const beat = (): void => void (link.isUp && announce(link, presence()).catch(() => {}));
    heartbeat = setInterval(beat, beatMs);
    link.redis.on('ready', beat);

    // Its two queues share one limit.
    const slots = new Slots(concurrency);
    const work = async (id: string, data: unknown): Promise<void> => {
      active++;
      const ending = await new Attempt(link, service, id).run(data).finally(() => active--);
      say(`job ${id}: ${ending === undefined ? 'no longer this worker’s' : statusOf(ending)}`);
    };
    let lastFault = '';
    const complain = (error: unknown): void => {
      const fault = service.redact(errorMessage(error));
      if (fault !== lastFault) say(`The queue: ${fault}`);
      lastFault = fault;
    };
    const workers = [ownQueue(service), poolQueue(presence())].map((queue) =>
      new Worker(
        queue,
        async ({ id = '', data }) => {
          // The id becomes part of a ref and of a folder's name.
          if (/^[0-9a-f]{16}$/.test(id)) await slots.hold(() => work(id, data));
        },
        {
          connection: link.redis,
          prefix: PREFIX,
          concurrency,
          lockDuration: leaseMs,
          stalledInterval: Math.ceil(leaseMs / 2),
          maxStalledCount: MOST_STALLS,
          runRetryDelay: beatMs,
          removeOnComplete: { count: 0 },
          removeOnFail: { count: 0 },
        },
      )
        .on('error', complain)
        .on('failed', (_, error) => complain(error)),
    );
    await Promise.all(workers.map((worker) => worker.waitUntilReady()));
    say(`The worker "${name}" is ready.`);

    if (!drain.aborted) await once(drain, 'abort');
    beat();
    say(`Draining: ${active} under way.`);
    const isIdleAndCutOff = !link.isUp && active === 0;
    await Promise.all(workers.map((worker) => worker.close(isIdleAndCutOff)));
    clearInterval(heartbeat);
    if (link.isUp) await withdraw(link, name);
  } finally {
    clearInterval(heartbeat);
    link.close();
  }
}
