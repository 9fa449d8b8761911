import { type Merge, note, type StepContext, type StepEvent } from '@errand/runner';

export type Seen = Parameters<StepContext['emit']>[0] | StepEvent;

/** Tells an agent about its copy, once, and never between a request and its reply or a call and its result. */
export class Briefer {
  isMidTurn: boolean = false;
  readonly #emit: StepContext['emit'];
  readonly #untold: string[] = [];
  /** The round whose copy is being made, if one is. */
  #preparing: Merge['round'] | undefined;
  #isBriefed = false;

  constructor(emit: StepContext['emit']) {
    this.#emit = emit;
  }

  /** Takes in each event of the step, an earlier attempt's too. */
  see(event: Seen): void {
    if (event.type === 'message') this.#isBriefed = this.#preparing !== undefined;
    if (event.type !== 'isolation') return;
    const preparing = event.merge.status === 'preparing' ? event.merge.round : undefined;
    this.#isBriefed &&= preparing === this.#preparing;
    this.#preparing = preparing;
  }

  beginTurn(): void {
    for (const text of this.#untold.splice(0)) this.#emit(note(text));
    this.isMidTurn = true;
  }

  tell(text: string): void {
    if (this.isMidTurn) this.#untold.push(text);
    else this.#emit(note(text));
  }

  /** Unless an attempt that was cut short has told it of the same copy. */
  brief(text: string): void {
    if (!this.#isBriefed) this.tell(text);
  }
}
