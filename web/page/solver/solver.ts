import type { Request } from "./instance";
import type { Answer, Call, Fields, Note } from "./protocol";
import type { Stamped } from "./worker";

/** The bundled text of `worker.ts`. Inlined, because a page opened from disk may not load a worker's file. */
declare const WORKER_SOURCE: string;
const workerUrl = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

const BLOATED_BYTES = 400e6;

export type NoteListener = (note: Note, millis: number) => void;

/** The module turned the request down; the message is meant for the reader. */
export class Refusal extends Error {}

/** One worker, which answers requests in order and keeps its tables. After a failure the next request starts a new one. */
export class Solver {
  private worker: Worker | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  private heapBytes = 0;
  private abandon: ((reason: unknown) => void) | undefined;

  constructor(private readonly module: WebAssembly.Module) {}

  /** If the `signal` comes while the request runs, the worker ends at once, and its tables with it. */
  ask<C extends Call>(call: C, fields: Fields<C>, signal?: AbortSignal, onNote?: NoteListener): Promise<Answer<C>> {
    return new Promise((resolve, reject) => {
      let isRunning = false;
      const cancel = (): void => {
        reject(signal?.reason as Error);
        if (isRunning) this.stop(signal?.reason);
      };
      if (signal?.aborted) return cancel();
      signal?.addEventListener("abort", cancel);
      this.queue = this.queue.then(async () => {
        if (signal?.aborted) return;
        isRunning = true;
        const sent = this.send({ call, ...fields }, onNote) as Promise<Answer<C>>;
        await sent.finally(() => signal?.removeEventListener("abort", cancel)).then(resolve, reject);
      });
    });
  }

  /** WebAssembly gives no memory back, and the gaps in it would add up. So before new work a large worker is replaced. */
  shed(): void {
    this.queue = this.queue.then(() => {
      if (this.heapBytes > BLOATED_BYTES) this.stop(undefined);
    });
  }

  private stop(reason: unknown): void {
    if (this.worker) this.worker.onmessage = null;
    this.worker?.terminate();
    [this.worker, this.heapBytes] = [undefined, 0];
    this.abandon?.(reason);
  }

  private send(request: Request, onNote?: NoteListener): Promise<unknown> {
    return new Promise((resolve, reject) => {
      this.abandon = reject;
      this.worker ??= this.start();
      this.worker.onmessage = ({ data: { message, millis, heapBytes } }: MessageEvent<Stamped>) => {
        this.heapBytes = heapBytes;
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
