import { find, findElement, offerDownload, showFigures } from "../dom";
import type { EngineRun } from "../solver/protocol";
import { count, movesToMate, plies } from "../words";
import { badge } from "./task";

export function clearRecord(): void {
  findElement("#record").hidden = true;
}

export function showRecord({ report, record }: EngineRun): void {
  const { bishop_split: split, deepest_plies: deepest, audit_violations: violations } = report;
  const decided = (won = 0, lost = 0): [string, string] => [
    count(won + lost),
    `${count(won)} won, ${count(lost)} lost`,
  ];
  showFigures(findElement("#record-figures"), [
    ["Won", count(report.won), "the side to move forces mate"],
    ["Lost", count(report.lost), "the side to move gets mated"],
    ["Draws", count(report.draws), "with best play"],
    ["Invalid", count(report.invalid), `of ${count(report.positions)} placements`],
    ["Deepest mate", `in ${movesToMate(deepest ?? 0)}`, plies(deepest ?? 0)],
    ["Unique-defence draws", count(report.unique_defence_draws), "only one black move holds"],
    ["Decided, bishops on opposite colours", ...decided(split?.opposite_won, split?.opposite_lost)],
    ["Decided, bishops on one colour", ...decided(split?.same_won, split?.same_lost)],
    [
      "Audit violations",
      badge([violations === 0 ? "pass" : "fail", String(violations)]),
      "each value re-derived from its moves",
    ],
  ]);
  findElement("#record-fingerprint").textContent = report.fingerprint;
  const link = find("#record-download", HTMLAnchorElement);
  offerDownload(link, `${report.material}-${report.board}.record`, Uint8Array.from(record));
  link.textContent = `Download the record (${record.length} bytes)`;
  findElement("#record").hidden = false;
}
