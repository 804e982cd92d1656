import { mdiAlertCircle, mdiCheckCircle, mdiCloseCircle, mdiProgressClock, mdiStopCircleOutline } from "@mdi/js";
import { enable, findButton, findElement, icon, span } from "../dom";
import { describe } from "../words";

const ICONS = {
  busy: mdiProgressClock,
  pass: mdiCheckCircle,
  fail: mdiCloseCircle,
  stopped: mdiStopCircleOutline,
  broken: mdiAlertCircle,
};

export type Outcome = [state: keyof typeof ICONS, text: string];

/** A state told by shape and word as well as by colour. */
export function badge([state, text]: Outcome): HTMLElement {
  return span(`badge ${state}`, icon(ICONS[state]), text);
}

/** The start buttons, cancel button and status line of one piece of background work. */
export class Task {
  private running: AbortController | undefined;

  constructor(private readonly root: HTMLElement) {
    findButton(".cancel", root).onclick = () => this.running?.abort();
    this.setRunning(undefined);
  }

  say(outcome: Outcome): void {
    const status = findElement(".status", this.root);
    if (status.textContent !== outcome[1]) status.replaceChildren(badge(outcome));
  }

  /** Ends any work, and takes back what was said. */
  clear(): void {
    this.running?.abort();
    this.setRunning(undefined);
    findElement(".status", this.root).replaceChildren();
  }

  /** Runs `work` in place of any earlier work, until it ends, fails, or is cancelled here or through `outer`. */
  async run(work: (signal: AbortSignal) => Promise<Outcome>, outer?: AbortSignal): Promise<Outcome> {
    this.running?.abort();
    const controller = new AbortController();
    outer?.addEventListener("abort", () => controller.abort());
    this.setRunning(controller);
    this.say(["busy", "Running…"]);
    const outcome = await work(controller.signal).catch((error: unknown): Outcome =>
      controller.signal.aborted ? ["stopped", "Cancelled."] : ["broken", describe(error)],
    );
    // After a failure this stops the requests that are still out.
    controller.abort();
    if (this.running === controller) {
      this.setRunning(undefined);
      this.say(outcome);
    }
    return outcome;
  }

  private setRunning(controller: AbortController | undefined): void {
    this.running = controller;
    enable(findButton(".cancel", this.root), controller !== undefined);
    for (const start of this.root.querySelectorAll<HTMLButtonElement>(".start")) enable(start, !controller);
  }
}
