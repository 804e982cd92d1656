import { findElement, showFigures } from "../dom";
import type { Report, Stage } from "../solver/protocol";
import { count, duration, NOT_YET } from "../words";

interface Cost {
  report: Report;
  /** When each stage ended, in milliseconds from the start of the solve. */
  stages: Partial<Record<Stage, number>>;
  wall: number;
  workers: number;
}

/** Shows what the run cost, or blanks. */
export function showCost(cost?: Cost): void {
  const { solve = 0, count: counted = 0, audit = 0 } = cost?.stages ?? {};
  const time = (millis: number): string => (cost ? duration(millis) : NOT_YET);
  showFigures(findElement("#cost-figures"), [
    ["Operations", cost ? count(cost.report.operations) : NOT_YET, "counted by the engine"],
    ["Solve", time(solve), "in one worker"],
    ["Audit", time(audit - counted), "in the same worker"],
    ["Wall time", time(cost?.wall ?? 0), "with all the checks"],
    ["Workers", cost ? String(cost.workers) : NOT_YET, "most at once"],
  ]);
}

/** Shows what the battery in the table cost, or blanks. */
export function showBatteryCost(cost?: { name: string; operations: number; wall: number }): void {
  showFigures(findElement("#battery-cost"), [
    ["Operations", cost ? count(cost.operations) : NOT_YET, "counted by the engine"],
    ["Wall time", cost ? duration(cost.wall) : NOT_YET, cost && `for the ${cost.name}`],
  ]);
}
