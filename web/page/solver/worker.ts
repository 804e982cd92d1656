/** The script of every worker. It is sent the module first, then one request at a time. */

import { instantiate } from "./instance";
import type { Message } from "./protocol";

/** The module has no clock, so each message is stamped here with the time since its request began. */
export interface Stamped {
  message: Message;
  millis: number;
}

let run: ((request: object) => void) | undefined;
let began = 0;

function stamp(message: Message): void {
  postMessage({ message, millis: performance.now() - began } satisfies Stamped);
}

addEventListener("message", ({ data }: MessageEvent<object>) => {
  if (run === undefined) {
    run = instantiate(data, stamp);
    return;
  }
  began = performance.now();
  run(data);
});
