/** A game of Chomp as its address has it: `#chomp?size=4x7&bites=2.3_1.5&against=friend&first=computer`. */

import type { Bite } from "../solver/protocol";

export const LARGEST = { rows: 10, columns: 14 };

export interface Match {
  size: [rows: number, columns: number];
  /** Some may lie outside a bar that was made smaller. */
  bites: Bite[];
  against: "computer" | "friend";
  first: "you" | "computer";
}

export const FIRST_MATCH: Match = { size: [4, 7], bites: [], against: "computer", first: "you" };

export function afterBite(rows: number[], [row, column]: Bite): number[] {
  return rows
    .map((length, index) => (index + 1 >= row ? Math.min(length, column - 1) : length))
    .filter((length) => length > 0);
}

export function isSafe(rows: number[], [row, column]: Bite): boolean {
  return column <= (rows[row - 1] ?? 0) && row + column > 2;
}

export function isComputer({ against, first }: Match, turn: number): boolean {
  return against === "computer" && turn % 2 === (first === "computer" ? 0 : 1);
}

/** What is left of each row, at the start and after each bite that can be made. */
export function turnsOf(match: Match): number[][] {
  const turns = [Array<number>(match.size[0]).fill(match.size[1])];
  for (const bite of match.bites) {
    const rows = turns.at(-1) ?? [];
    if (!isSafe(rows, bite)) {
      // The computer's answer would take the place of the later bites.
      if (turns.length > 1 && isComputer(match, turns.length - 1)) turns.pop();
      break;
    }
    turns.push(afterBite(rows, bite));
  }
  return turns;
}

export function hashOf({ size, bites, against, first }: Match): string {
  const query = new URLSearchParams({ size: size.join("x") });
  if (bites.length > 0) query.set("bites", bites.map((bite) => bite.join(".")).join("_"));
  if (against !== FIRST_MATCH.against) query.set("against", against);
  if (first !== FIRST_MATCH.first) query.set("first", first);
  return `#chomp?${query.toString()}`;
}

export function matchIn(hash: string): Match {
  const query = new URLSearchParams(hash.split("?")[1]);
  const pair = (text: string, mark: string): Bite => {
    const [row = 0, column = 0, ...more] = text.split(mark).map((it) => (/^\d+$/.test(it) ? Number(it) : 0));
    if (more.length === 0 && row >= 1 && row <= LARGEST.rows && column >= 1 && column <= LARGEST.columns)
      return [row, column];
    throw new Error(`“${text}” is not a row and a column, from 1${mark}1 to ${LARGEST.rows}${mark}${LARGEST.columns}.`);
  };
  const match: Match = {
    size: pair(query.get("size") ?? FIRST_MATCH.size.join("x"), "x"),
    bites: (query.get("bites")?.split("_") ?? []).filter(Boolean).map((bite) => pair(bite, ".")),
    against: query.get("against") === "friend" ? "friend" : "computer",
    first: query.get("first") === "computer" ? "computer" : "you",
  };
  const fitting = turnsOf({ ...match, size: [LARGEST.rows, LARGEST.columns], against: "friend" }).length - 1;
  const stray = match.bites[fitting];
  if (stray) throw new Error(`The bite ${stray.join(".")} is of the poison, or of a square that is gone.`);
  return match;
}
