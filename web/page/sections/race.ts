import { findButton, findElement, showFigures } from "../dom";
import type { Pool } from "../solver/pool";
import type { Ending } from "../solver/protocol";
import type { NoteListener } from "../solver/solver";
import { count, duration, NOT_YET } from "../words";
import { compare, difference } from "./comparison";
import { type Outcome, Task } from "./task";

const SLICE: Ending = { material: "KBBvK", board: "5x5" };
const FULL: Ending = { ...SLICE, board: "8x8" };
/** The engine needs about a tick of a browser's coarse clock for the slice, so its time is a mean. */
const ENGINE_REPEATS = 20;

/** Connects the button that times both implementations on a board small enough for the reference. */
export function startRace(pool: Pool): void {
  const task = new Task(findElement("#race"));
  findButton("#race .start").onclick = () => void task.run((signal) => race(pool, signal));
}

async function race(pool: Pool, signal: AbortSignal): Promise<Outcome> {
  showFigures(findElement("#race-figures"), []);
  const millis = { engine: 0, reference: 0 };
  const clock =
    (solver: keyof typeof millis, share: number): NoteListener =>
    (note, at) => {
      if ("finished" in note && note.finished === "solve") millis[solver] += at * share;
    };
  const job = { ...SLICE, segments: 1, audit: false };
  const { report } = await pool.ask("engine", job, signal);
  for (let repeat = 0; repeat < ENGINE_REPEATS; repeat++)
    await pool.ask("engine", job, signal, clock("engine", 1 / ENGINE_REPEATS));
  const reference = await pool.ask("reference", { ...SLICE, wrong_rule: null }, signal, clock("reference", 1));
  const all = await pool.ask("size", FULL, signal);
  const fraction = report.positions / all;
  showFigures(findElement("#race-figures"), [
    ["Engine", duration(millis.engine), `mean of ${ENGINE_REPEATS} solves`],
    ["Reference", duration(millis.reference), "one solve"],
    [
      "Ratio",
      millis.engine > 0 ? `${count(Math.round(millis.reference / millis.engine))} ×` : NOT_YET,
      "measured on 5x5",
    ],
    ["Slice fraction", `${(100 * fraction).toFixed(2)}%`, `${count(report.positions)} of ${count(all)}`],
    ["Reference on 8x8", `≈ ${duration(millis.reference / fraction)}`, "an extrapolation, not measured"],
  ]);
  const differences = compare(report, reference).flatMap((field) => (field.same ? [] : difference(field)));
  if (differences.length === 0) return ["pass", "Both gave the same table."];
  return ["fail", `The two tables differ. ${differences.join(". ")}.`];
}
