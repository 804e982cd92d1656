/** The script of every worker. It is sent the module first, then one request at a time. */

import { instantiate, type Request } from "./instance";
import type { Message } from "./protocol";

/** Each message is stamped with the time since its request began, and the memory that the module has taken. */
export interface Stamped {
  message: Message;
  millis: number;
  heapBytes: number;
}

let run: ((request: Request) => void) | undefined;
let began = 0;

function stamp(message: Message, heapBytes: number): void {
  postMessage({ message, millis: performance.now() - began, heapBytes } satisfies Stamped);
}

addEventListener("message", ({ data }: MessageEvent<Request>) => {
  if (run === undefined) {
    run = instantiate(data, stamp);
    return;
  }
  began = performance.now();
  run(data);
});
