import { findButton, findElement, showFigures } from "../dom";
import type { Pool } from "../solver/pool";
import type { Note, Progress, Report, Stage } from "../solver/protocol";
import { count, duration, NOT_YET, plies } from "../words";
import type { Battery } from "./battery";
import { showCost } from "./cost";
import { clearDecomposition, showDecomposition } from "./decomposition";
import { clearRecord, showRecord } from "./record";
import { type Outcome, Task } from "./task";

const JOB = { material: "KBBvK", board: "8x8", audit: true };
const SEGMENTS = 8;
const TICK_MILLIS = 100;
const AFTER: Record<Stage, string> = {
  solve: "Solved. Counting and fingerprinting…",
  count: "Solved. Auditing every position…",
  audit: "Audited. Waiting for the other checks…",
};

/** The full solve, with the solve in segments and the battery beside it. */
export class Run {
  private readonly task = new Task(findElement("#run"));
  private progress: Pick<Progress, "rounds" | "deepest" | "operations"> | undefined;
  /** When each stage of the one-piece solve ended, from its start. */
  private stages: Partial<Record<Stage, number>> = {};
  private elapsed: number | undefined;
  private mostWorkers = 0;

  constructor(
    private readonly pool: Pool,
    private readonly battery: Battery,
  ) {
    findButton("#run .start").onclick = () => void this.task.run((signal) => this.timed(signal));
    pool.addEventListener("change", () => {
      this.mostWorkers = Math.max(this.mostWorkers, pool.busy);
      this.draw();
    });
    this.draw();
    showCost();
  }

  private async timed(signal: AbortSignal): Promise<Outcome> {
    const began = performance.now();
    const tick = (): void => {
      this.elapsed = performance.now() - began;
      this.draw();
    };
    const timer = setInterval(tick, TICK_MILLIS);
    this.reset();
    try {
      const [report, outcome] = await this.solveAndCheck(signal);
      showCost({ report, stages: this.stages, wall: performance.now() - began, workers: this.mostWorkers });
      return outcome;
    } finally {
      clearInterval(timer);
      tick();
    }
  }

  private reset(): void {
    this.progress = undefined;
    this.stages = {};
    this.mostWorkers = 0;
    clearRecord();
    clearDecomposition();
    showCost();
  }

  private async solveAndCheck(signal: AbortSignal): Promise<[Report, Outcome]> {
    const [whole, battery, segmented] = await Promise.all([
      this.solveWhole(signal),
      this.battery.run({ battery: 0 }, signal),
      this.pool.ask("engine", { ...JOB, segments: SEGMENTS }, signal),
    ]);
    signal.throwIfAborted();
    const [decomposition] = showDecomposition(whole, segmented.report);
    if (whole.audit_violations !== 0 || decomposition !== "pass")
      return [whole, ["fail", "Solved, but a check failed: see below."]];
    if (battery[0] !== "pass") return [whole, [battery[0], `Solved and audited. The battery: ${battery[1]}`]];
    return [whole, ["pass", "Solved and audited, and every check agrees."]];
  }

  private async solveWhole(signal: AbortSignal): Promise<Report> {
    const run = await this.pool.ask("engine", { ...JOB, segments: 1 }, signal, (note, millis) =>
      this.hear(note, millis),
    );
    this.progress = { ...run.report, deepest: run.report.deepest_plies };
    showRecord(run);
    return run.report;
  }

  private hear(note: Note, millis: number): void {
    if ("progress" in note) {
      this.progress = note.progress;
    } else if ("finished" in note) {
      this.stages[note.finished] = millis;
      this.task.say(["busy", AFTER[note.finished]]);
    }
    this.draw();
  }

  private draw(): void {
    const { progress, elapsed, pool } = this;
    showFigures(findElement("#run-figures"), [
      ["Rounds", progress ? count(progress.rounds) : NOT_YET],
      ["Deepest so far", typeof progress?.deepest === "number" ? plies(progress.deepest) : NOT_YET],
      ["Operations", progress ? count(progress.operations) : NOT_YET],
      ["Elapsed", elapsed === undefined ? NOT_YET : duration(elapsed)],
      ["Workers in use", `${pool.busy} of ${pool.size}`],
    ]);
  }
}
