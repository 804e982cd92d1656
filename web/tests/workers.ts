/** Watches the page's workers, and holds back their requests, so that no test depends on how long a solve takes. */

import type { Page } from "playwright-core";
import type { Progress } from "../page/solver/protocol";

/** Call it before the page is opened. Requests whose JSON matches `held` wait for `release`. */
export async function watchWorkers(page: Page, held = /^$/): Promise<void> {
  await page.addInitScript(`
    window.watch = { held: ${String(held)}, waiting: [], requests: [], progress: [] };
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
      const text = JSON.stringify(message);
      if (message.call) watch.requests.push(text);
      else this.addEventListener("message", ({ data }) => {
        watch.progress.push(data.message.note?.progress ?? []);
        if (data.message.answer?.worth) watch.heapBytes = data.heapBytes;
      });
      if (message.call !== "read" && watch.held.test(text)) watch.waiting.push(() => post.call(this, message));
      else post.call(this, message);
    };
  `);
}

export async function untilHeld(page: Page): Promise<void> {
  await page.waitForFunction(() => (window as unknown as { watch: { waiting: unknown[] } }).watch.waiting.length > 0);
}

export async function release(page: Page): Promise<void> {
  await page.evaluate("watch.held = /^$/; watch.waiting.splice(0).forEach((send) => send())");
}

export function requests(page: Page): Promise<string[]> {
  return page.evaluate("watch.requests");
}

export function progress(page: Page): Promise<Progress[]> {
  return page.evaluate("watch.progress.flat()");
}

/** Of the worker that last valued a position. */
export function heapBytes(page: Page): Promise<number> {
  return page.evaluate("watch.heapBytes");
}
