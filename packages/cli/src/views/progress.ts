import type { RunEvent, RunRecord } from '@errand/api';
import type { Output } from '../terminal/output.ts';
import { callLabel, troubleLine } from './events.ts';
import { seconds } from './layout.ts';

const REDRAW_MS = 100;

/** Shows a run on stderr as it happens: a line for each thing done, and on a terminal, a status line below them. */
export function progressView(output: Output): (event: RunEvent, record: RunRecord) => void {
  const started = Date.now();
  let turn = 0;
  let tokens = 0;
  let doing = 'starting';
  let ticker: NodeJS.Timeout | undefined;
  const redraw = (): void =>
    output.status(`turn ${turn} · ${tokens} tokens · ${seconds(Date.now() - started)} · ${doing}`);

  return (event, record) => {
    const trouble = troubleLine(event);
    if (trouble) output.say(trouble, 'yellow');
    switch (event.type) {
      case 'run_start':
      case 'run_resume':
        output.say(
          `run ${event.runId}: ${[...new Set(record.steps.map((step) => `${step.agent} on ${step.profile}`))].join(', ')}`,
          'dim',
        );
        if (output.isLive) ticker = setInterval(redraw, REDRAW_MS).unref();
        break;
      case 'turn_start':
        [turn, doing] = [event.turn, `waiting for ${event.backend.model}`];
        break;
      case 'usage':
        tokens += event.usage.inputTokens + event.usage.outputTokens;
        break;
      case 'tool_start':
        doing = callLabel(event.call);
        output.say(`turn ${turn}: ${doing}`);
        break;
      case 'check':
        output.say(`check: ${event.exitCode === 0 ? 'passed' : 'failed'}`);
        break;
      case 'run_end':
        clearInterval(ticker);
        output.status('');
        break;
    }
  };
}
