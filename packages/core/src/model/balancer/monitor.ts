import type { Folders } from '../../folders.ts';
import type { Usage } from '../model.ts';
import type { Route } from '../route.ts';
import type { Health } from './schemas.ts';
import { SharedState } from './shared-state.ts';
import { recoveryMs } from './treatment.ts';
import { validators } from './validators.ts';

const THROUGHPUT_MINUTES = 5;
/** A server or a profile may ask for a wait that ends after the last time that a Date can hold. */
const LAST_TIME = 8.64e15;

const thisMinute = (): number => Math.floor(Date.now() / 60_000);

/** What every process knows of one route's server and account. */
export class Monitor {
  readonly health: SharedState<Health>;
  readonly #throughput: SharedState<{ minute: number; tokens: number }[]>;
  readonly #route: Route;

  constructor(folders: Folders, route: Route) {
    this.#route = route;
    this.health = new SharedState(folders, route.identity, validators.health);
    this.#throughput = new SharedState(folders, `${route.identity}-tokens`, validators.throughput);
  }

  /** While it backs off or cools down: why, and when that ends. */
  rest(): { reason: string; isCooling: boolean; until: string } | undefined {
    const { reason = '', waitUntil = 0, avoidUntil = 0 } = this.health.read() ?? {};
    const end = Math.min(Math.max(waitUntil, avoidUntil), LAST_TIME);
    const now = Date.now();
    return end > now ? { reason, isCooling: avoidUntil > now, until: new Date(end).toISOString() } : undefined;
  }

  /** The average of the last five minutes, kept only where `tpm_threshold` asks for it. */
  tokensPerMinute(): number {
    const recent = this.#recent();
    const total = recent.reduce((sum, { tokens }) => sum + tokens, 0);
    return recent[0] ? total / (thisMinute() - recent[0].minute + 1) : 0;
  }

  /** `tpm_threshold` is a least throughput. A member with no recent traffic has none to be judged by. */
  isSlow(): boolean {
    const rate = this.tokensPerMinute();
    return rate > 0 && rate < (this.#route.settings.tpm_threshold ?? 0);
  }

  /** A circuit breaker lets one request through after its recovery time, and keeps the others away meanwhile. */
  asking(): void {
    const { settings } = this.#route;
    const health = settings.circuit_breaker_enabled ? this.health.read() : undefined;
    if (health?.avoidUntil && health.avoidUntil <= Date.now())
      this.health.write({ ...health, avoidUntil: Date.now() + recoveryMs(settings) });
  }

  answered(askedAt: number, { inputTokens, outputTokens }: Usage): void {
    // A failure since this request was sent is newer news.
    if ((this.health.read()?.at ?? Number.POSITIVE_INFINITY) <= askedAt) this.health.write(undefined);
    if (!this.#route.settings.tpm_threshold) return;
    const recent = this.#recent();
    const earlier = recent.at(-1)?.minute === thisMinute() ? (recent.pop()?.tokens ?? 0) : 0;
    this.#throughput.write([...recent, { minute: thisMinute(), tokens: earlier + inputTokens + outputTokens }]);
  }

  reset(): void {
    this.health.write(undefined);
    this.#throughput.write(undefined);
  }

  #recent(): { minute: number; tokens: number }[] {
    const all = this.#route.settings.tpm_threshold ? (this.#throughput.read() ?? []) : [];
    return all.filter(({ minute }) => minute > thisMinute() - THROUGHPUT_MINUTES);
  }
}
