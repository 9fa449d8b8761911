import { EventEmitter } from 'node:events';
import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { errorMessage, type SettingsInForce, settingsInForce, storeAt, UsageError } from '@errand/core';
import { FailureError, type RunEvent, type RunRecord, readRecord, runFolder, type StepRecord } from '@errand/runner';
import { stallTest, steerRun } from '../runs.ts';
import { type Session, userSettings } from '../session.ts';
import { newSpec } from '../task/new-spec.ts';
import { prepareRun } from '../task/prepare.ts';
import type { RunFlags } from '../task/request.ts';
import { resumption } from '../task/resume.ts';
import type { Ceiling } from './ceiling.ts';
import { type Attempt, runFirstThatAnswers } from './first-to-answer.ts';
import { overrideWindow } from './modes.ts';
import { Register } from './register.ts';
import { type Candidate, hasOverride, route, type Tier, type Wish } from './routing.ts';
import { DEFAULT_MAX_AGENTS, takeSlot } from './slots.ts';
import { type Agent, agentOf, requestsOf } from './status.ts';

const KEPT_DECISIONS = 20;
const GENERAL: Pick<RunFlags, 'agent' | 'inlineAgent'> = {
  agent: 'general',
  inlineAgent: {
    systemPrompt:
      'Another agent has given you a task. Do all of it, then answer with the result. That agent sees only your last message, so make it complete.',
  },
};

export interface Launch extends Wish, Pick<RunFlags, 'cwd' | 'maxTurns' | 'isolated'> {
  prompt: string;
}

export interface Decision {
  at: string;
  category: string;
  tier: Tier;
  /** Why each candidate that was passed over was. */
  passedOver: string[];
  /** The latest that started. */
  chosen?: Candidate;
  step?: StepRecord;
  runId?: string;
}

export interface Sent {
  isQueued: boolean;
  /** The end that the agent was resumed from, if nobody had been told of it. */
  unreported?: Agent;
}

interface Live {
  record: RunRecord;
  stop: AbortController;
  ended: Promise<void>;
}

/** The agents of one server: runs in this process, and the stored ones that servers of the same folder launched. */
export class Agents {
  readonly session: Session;
  readonly ceiling: Ceiling;
  readonly register: Register;
  readonly decisions: Decision[] = [];
  /** Emits `change` when an agent ends or asks for leave. */
  readonly news: EventEmitter = new EventEmitter().setMaxListeners(0);
  readonly #live = new Map<string, Live>();
  readonly #work = new Set<Promise<unknown>>();
  readonly #lastSend = new Map<string, Promise<unknown>>();
  readonly #closing = new AbortController();

  constructor(session: Session, ceiling: Ceiling) {
    this.session = session;
    this.ceiling = ceiling;
    this.register = new Register(session.store.folders, session.cwd);
  }

  /** Whether any agent runs here, or is about to. */
  get isBusy(): boolean {
    return this.#work.size > 0;
  }

  get liveIds(): string[] {
    return [...this.#live.keys()];
  }

  /** Resolves as soon as the run has begun. */
  launch(request: Launch): Promise<Decision> {
    return this.#track(this.#launch(request));
  }

  async #launch({ prompt: goal, cwd: typed, maxTurns, isolated, ...wish }: Launch): Promise<Decision> {
    if (goal.trim() === '') throw new UsageError('The prompt is empty. Say what the agent is to do.');
    if (hasOverride(wish) && !overrideWindow(this.register).openedAt)
      throw new UsageError(
        'provider, model and effort are refused while the model selection mode is "smart". Leave them out, or, if the user agrees, call model-selection-mode with "user-approved-overrides".',
      );
    const cwd = await this.ceiling.admit(typed);
    const { there, inForce } = await this.#seenFrom(cwd);
    const { tier, candidates } = await route(there, inForce, wish);
    const decision: Decision = { at: new Date().toISOString(), category: wish.category, tier, passedOver: [] };
    if (this.decisions.push(decision) > KEPT_DECISIONS) this.decisions.shift();
    const attempts = candidates.map(
      (candidate): Attempt =>
        async (resume) => {
          const { subagent: agent, profile, effort } = candidate;
          if (agent === undefined && profile === undefined && inForce.defaultProfile === undefined)
            throw new UsageError(
              'No default profile is set. Ask the user to run errand /profile set-default NAME, after /profile save if there is none.',
            );
          const flags = { ...(agent === undefined ? GENERAL : { agent }), goal, profile, effort, maxTurns, isolated };
          const { outputSchema: _, ...imposed } = this.ceiling.impose(flags, cwd, inForce);
          const prepared = await prepareRun(this.session, await newSpec(this.session, imposed), resume);
          decision.chosen = candidate;
          return prepared;
        },
    );
    await this.#start(attempts, decision.passedOver, ({ runId, steps }) => {
      this.register.enrol(runId, tier);
      Object.assign(decision, { runId, step: steps[0] });
    });
    return decision;
  }

  async #seenFrom(cwd: string): Promise<{ there: Session; inForce: SettingsInForce }> {
    const { session } = this;
    const there = cwd === session.cwd ? session : { ...session, store: storeAt(session.store, cwd) };
    return { there, inForce: await settingsInForce(there.store, await userSettings(session)) };
  }

  async #start(attempts: Attempt[], passedOver: string[] = [], onBegun?: (record: RunRecord) => void): Promise<void> {
    const { maxAgents = DEFAULT_MAX_AGENTS } = await userSettings(this.session);
    const release = await takeSlot(this.session.store.folders, maxAgents);
    const stop = new AbortController();
    let id: string | undefined;
    return new Promise((begun, refuse) => {
      const onEvent = ({ type }: RunEvent, record: RunRecord): void => {
        if (type === 'approval_request') this.news.emit('change');
        if (type !== 'run_start' && type !== 'run_resume') return;
        onBegun?.(record);
        this.register.owe(record.runId);
        id = record.runId;
        this.#live.set(id, { record, stop, ended });
        begun();
      };
      const signal = AbortSignal.any([this.#closing.signal, stop.signal]);
      const ended: Promise<void> = this.#track(
        runFirstThatAnswers(attempts, { signal, onEvent, onPass: (reason) => passedOver.push(reason) })
          .finally(release)
          .catch((error: unknown) => (id === undefined ? refuse(error) : this.session.warn(errorMessage(error))))
          .finally(() => this.#live.delete(id ?? '')),
      );
    });
  }

  #track<T>(work: Promise<T>): Promise<T> {
    const tracked: Promise<T> = work.finally(() => {
      this.#work.delete(tracked);
      this.news.emit('change');
    });
    this.#work.add(tracked);
    return tracked;
  }

  /** Those of these runs that the server may touch. A damaged one is warned about, and hides no other. */
  async list(ids: readonly string[] = this.register.agents()): Promise<Agent[]> {
    const isStalled = await stallTest(this.session);
    const found: (Agent | undefined)[] = [];
    for (const id of ids)
      found.push(await this.#find(id, isStalled).catch((error: Error) => void this.session.warn(error.message)));
    return found.filter((agent) => agent !== undefined);
  }

  async get(id: string): Promise<Agent> {
    const agent = await this.#find(id, await stallTest(this.session));
    if (agent) return agent;
    throw new UsageError(`This server has no agent "${id}". list_agents shows those that it has.`);
  }

  async #find(id: string, isStalled: (step: StepRecord) => boolean): Promise<Agent | undefined> {
    const { folders } = this.session.store;
    const tier = this.register.tierOf(id);
    if (tier === undefined) return undefined;
    if (!existsSync(runFolder(folders, id))) return void this.register.forget(id);
    const live = this.#live.get(id);
    const agent = agentOf(live?.record ?? (await readRecord(folders, id)), tier, live !== undefined, isStalled);
    return this.ceiling.rootOf(agent.step.cwd) ? agent : undefined;
  }

  /** A run in another process may have a higher ceiling than this one's, and answers to someone else. */
  async #steerable(id: string): Promise<Agent> {
    const agent = await this.get(id);
    if (!agent.isAlive || agent.isHere) return agent;
    throw new UsageError(`The agent ${id} is running in another process. Poll it until it has ended.`);
  }

  /** A running agent reads it at its next turn, and any other is resumed with it. */
  send(id: string, text: string): Promise<Sent> {
    const sent = (this.#lastSend.get(id) ?? Promise.resolve()).then(() => this.#send(id, text));
    this.#lastSend.set(
      id,
      sent.catch(() => {}),
    );
    return this.#track(sent);
  }

  async #send(id: string, text: string): Promise<Sent> {
    if (text.trim() === '') throw new UsageError('The message is empty. Say what the agent should know or do next.');
    const { step, requests } = await this.#steerable(id);
    if (requests.length > 0)
      throw new UsageError(`The agent ${id} is waiting for permission. Call respond_permission first.`);
    // A run takes no message while it ends, or moves to its next candidate.
    for (; this.#live.has(id); await sleep(10))
      if (await steerRun(this.session, id, { type: 'send', step: step.id, text }).catch(() => ''))
        return { isQueued: true };
    const cwd = await this.ceiling.admit(step.cwd);
    const found = await resumption(this.session, id, { message: text, step: step.id });
    if (!('spec' in found)) throw new Error('A message always resumes a run.');
    const flags = this.ceiling.impose(found.spec.flags, cwd, (await this.#seenFrom(cwd)).inForce);
    const before = await this.get(id);
    const sent: Sent = { isQueued: false };
    await this.#start([() => prepareRun(this.session, { ...found.spec, flags }, found.resume)], [], () => {
      if (this.register.settle(id)) sent.unreported = before;
    });
    return sent;
  }

  /** Without a request's id, answers the oldest. Resolves to the one that it answered. */
  async decide(id: string, typed: string | undefined, allowed: boolean, reason?: string): Promise<string> {
    const open = requestsOf((await this.#steerable(id)).record).map(({ request }) => request);
    const request = typed ?? open[0];
    if (request === undefined || !open.includes(request))
      throw new UsageError(
        open.length === 0
          ? `The agent ${id} is waiting for no permission. poll_agent shows how it stands.`
          : `The agent ${id} has no request "${typed}". Name one of: ${open.join(', ')}.`,
      );
    return steerRun(this.session, id, { type: 'decide', request, allowed, reason });
  }

  /** Resolves once it has ended, to whether it had been running. */
  async kill(id: string): Promise<boolean> {
    await this.#steerable(id);
    const live = this.#live.get(id);
    live?.stop.abort(new FailureError({ kind: 'stopped', message: 'Stopped by kill_agent.' }));
    await live?.ended;
    return live !== undefined;
  }

  /** Interrupts every agent, and resolves once each has stored how far it came. */
  async close(reason: unknown): Promise<void> {
    this.#closing.abort(reason);
    while (this.isBusy) await Promise.allSettled(this.#work);
    this.register.handOver();
  }
}
