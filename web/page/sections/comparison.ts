/** Two solves of one ending, set side by side. */

import { element } from "../dom";
import type { Counts, Report } from "../solver/protocol";
import { count, plies } from "../words";

type Compared = Counts & Partial<Pick<Report, "audit_violations">>;

interface Comparison {
  label: string;
  left: string;
  right: string;
  same: boolean;
}

/** Every field that is meaning rather than cost, written out in full so that equal text is equal value. */
const FIELDS: Record<keyof Compared, [label: string, write: (report: Compared) => string]> = {
  positions: ["Positions", (report) => count(report.positions)],
  won: ["Won", (report) => count(report.won)],
  lost: ["Lost", (report) => count(report.lost)],
  draws: ["Draws", (report) => count(report.draws)],
  invalid: ["Invalid", (report) => count(report.invalid)],
  deepest_plies: ["Deepest mate", ({ deepest_plies: deepest }) => (deepest === null ? "none" : plies(deepest))],
  deepest_fen: ["Deepest position", (report) => report.deepest_fen ?? "none"],
  unique_defence_draws: ["Unique-defence draws", (report) => count(report.unique_defence_draws)],
  bishop_split: ["Bishop-colour split", bishopSplit],
  histogram: ["Histogram", (report) => report.histogram.join(" ")],
  audit_violations: ["Audit violations", (report) => String(report.audit_violations ?? "not audited")],
  fingerprint: ["Fingerprint", (report) => report.fingerprint],
};

export function compare(left: Compared, right: Compared): Comparison[] {
  return Object.values(FIELDS).map(([label, write]) => ({
    label,
    left: write(left),
    right: write(right),
    same: write(left) === write(right),
  }));
}

/** The two values of a field that differs. The fingerprints have columns of their own. */
export function difference({ label, left, right }: Comparison): string {
  if (label === FIELDS.fingerprint[0]) return label;
  if (label !== FIELDS.histogram[0]) return `${label}: ${left} against ${right}`;
  const [ours, theirs] = [left.split(" "), right.split(" ")];
  const first = [...ours, ""].findIndex((number, distance) => number !== theirs[distance]);
  return `${label}, first at ${plies(first)}: ${count(Number(ours[first] ?? 0))} against ${count(Number(theirs[first] ?? 0))}`;
}

/** A value in a table's cell, wrapped so that all of it can be read. */
export function inFull(text: string): HTMLElement {
  return element("code", { className: "in-full" }, text);
}

function bishopSplit({ bishop_split: split }: Counts): string {
  if (!split) return "none";
  const pair = (won: number, lost: number): string => `${count(won)} won, ${count(lost)} lost`;
  return `opposite: ${pair(split.opposite_won, split.opposite_lost)}; same: ${pair(split.same_won, split.same_lost)}`;
}
