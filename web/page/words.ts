/** How figures, endings and errors are put into words. */

import type { Ending, Note } from "./solver/protocol";

export const NOT_YET = "–";

export function count(number: number): string {
  return number.toLocaleString("en");
}

export function plural(number: number, one: string, many = `${one}s`): string {
  return `${count(number)} ${number === 1 ? one : many}`;
}

export function duration(millis: number): string {
  if (millis >= 1000) return `${(millis / 1000).toFixed(2)}\u00a0s`;
  return `${millis.toFixed(millis < 10 ? 1 : 0)}\u00a0ms`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function plies(number: number): string {
  return plural(number, "ply", "plies");
}

/** How many moves the winner needs. */
export function movesToMate(distance: number): number {
  return Math.ceil(distance / 2);
}

export function endingName({ material, board }: Ending): string {
  return `${material} on ${board}`;
}

/** What a note says that the engine is doing. */
export function activity(note: Note): string {
  if ("proving" in note) return `Proving, with ${note.proving.percent}% of the time used…`;
  if (!("progress" in note)) return "";
  const { material, under_rule: underRule, rounds } = note.progress;
  return `Solving ${material}${underRule ? " for the fifty-move rule" : ""}, round ${rounds}…`;
}

export function describe(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
