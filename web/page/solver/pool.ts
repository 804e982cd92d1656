import type { Answer, Call, Fields } from "./protocol";
import { type NoteListener, Solver } from "./solver";

/** Each worker holds its own tables, so more than this would cost a phone too much memory. */
const MOST_WORKERS = 8;

/**
 * Runs independent requests side by side, first come first served. Dispatches `change` when `busy` changes.
 * Each solve has one thread, because threads in WebAssembly need headers that a plain host does not send.
 */
export class Pool extends EventTarget {
  readonly size = Math.min(Math.max(navigator.hardwareConcurrency || 2, 2), MOST_WORKERS);
  private readonly idle: Solver[];
  private readonly waiting = new Set<(solver: Solver) => void>();

  constructor(module: WebAssembly.Module) {
    super();
    this.idle = Array.from({ length: this.size }, () => new Solver(module));
  }

  get busy(): number {
    return this.size - this.idle.length;
  }

  async ask<C extends Call>(
    call: C,
    fields: Fields<C>,
    signal: AbortSignal,
    onNote?: NoteListener,
  ): Promise<Answer<C>> {
    const solver = await this.borrow(signal);
    try {
      this.dispatchEvent(new Event("change"));
      return await solver.ask(call, fields, signal, onNote);
    } finally {
      this.giveBack(solver);
    }
  }

  private borrow(signal: AbortSignal): Promise<Solver> {
    signal.throwIfAborted();
    const solver = this.idle.pop();
    if (solver) return Promise.resolve(solver);
    return new Promise((resolve, reject) => {
      this.waiting.add(resolve);
      signal.addEventListener("abort", () => {
        if (this.waiting.delete(resolve)) reject(signal.reason as Error);
      });
    });
  }

  private giveBack(solver: Solver): void {
    const [next] = this.waiting;
    if (next && this.waiting.delete(next)) next(solver);
    else this.idle.push(solver);
    this.dispatchEvent(new Event("change"));
  }
}
