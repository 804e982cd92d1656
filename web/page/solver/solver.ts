import type { Answer, Call, Fields, Note } from "./protocol";
import type { Stamped } from "./worker";

/** The bundled text of `worker.ts`. Inlined, because a page opened from disk may not load a worker's file. */
declare const WORKER_SOURCE: string;
const workerUrl = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

export type NoteListener = (note: Note, millis: number) => void;

/** The module turned the request down; the message is meant for the reader. */
export class Refusal extends Error {}

/** One worker, which answers requests in order and keeps its tables. After a failure the next request starts a new one. */
export class Solver {
  private worker: Worker | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  /** Aborted to drop the requests in the queue. */
  private queued = new AbortController();
  private abandon: ((reason: unknown) => void) | undefined;

  constructor(private readonly module: WebAssembly.Module) {}

  ask<C extends Call>(call: C, fields: Fields<C>, onNote?: NoteListener): Promise<Answer<C>> {
    const { signal } = this.queued;
    const answer = this.queue.then(() => {
      signal.throwIfAborted();
      return this.send({ call, ...fields }, onNote);
    });
    this.queue = answer.catch(() => undefined);
    return answer as Promise<Answer<C>>;
  }

  /** Ends the worker at once, and its tables with it. Every request made so far fails with `reason`. */
  cancel(reason: unknown): void {
    this.queued.abort(reason);
    this.queued = new AbortController();
    this.stop(reason);
  }

  private stop(reason: unknown): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.abandon?.(reason);
  }

  private send(request: object, onNote?: NoteListener): Promise<unknown> {
    return new Promise((resolve, reject) => {
      this.abandon = reject;
      this.worker ??= this.start();
      this.worker.onmessage = ({ data: { message, millis } }: MessageEvent<Stamped>) => {
        if ("note" in message) onNote?.(message.note, millis);
        else if ("answer" in message) resolve(message.answer);
        else if ("refusal" in message) reject(new Refusal(message.refusal));
        else this.fail(message.panic);
      };
      this.worker.postMessage(request);
    });
  }

  private start(): Worker {
    const worker = new Worker(workerUrl);
    worker.onerror = (event) => {
      event.preventDefault();
      if (worker === this.worker) this.fail(event.message || "the browser did not start it");
    };
    worker.onmessageerror = () => this.fail("its message could not be read");
    worker.postMessage(this.module);
    return worker;
  }

  private fail(cause: string): void {
    this.stop(new Error(`A worker failed: ${cause}`));
  }
}
