import { join } from 'node:path';
import type { Contestant } from './contestant.ts';
import { measure, type Quantity } from './measure.ts';
import { modelServer } from './model-server.ts';
import type { Workload } from './workloads.ts';
import { writeFiles } from './write-files.ts';

/** One checked run of a workload. The home and the project lie in `folder`, and last from run to run, as a user's do. */
export async function trial(
  contestant: Contestant,
  workload: Workload,
  quantity: Quantity,
  folder: string,
): Promise<{ value: number; firstRequestBytes: number }> {
  const [home, project] = [join(folder, 'home'), join(folder, 'project')];
  const server = await modelServer((requests) => workload.answer(requests, contestant, project));
  try {
    const { command, env, files = {} } = contestant.launch(server.url, workload.prompt, home);
    writeFiles(home, { ...files, ...(workload.delegates && contestant.delegation?.files) });
    writeFiles(project, workload.files);
    const { value, stdout } = await measure(quantity, { command, env: { HOME: home, ...env } }, project);
    const fault = workload.fault(server.requests, stdout, contestant);
    if (fault) throw new Error(fault);
    const ideal = quantity === 'ms' ? (workload.idealMs ?? 0) : 0;
    return { value: value - ideal, firstRequestBytes: server.requests[0]?.length ?? 0 };
  } catch (error) {
    throw new Error(`${contestant.name} failed "${workload.name}": ${(error as Error).message}`);
  } finally {
    server.close();
  }
}
