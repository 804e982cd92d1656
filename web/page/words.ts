/** How figures and values are put into words. */

import type { Colour, Position, Value } from "./solver/protocol";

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

export function other(colour: Colour): Colour {
  return colour === "white" ? "black" : "white";
}

export function winner(value: Value, turn: Colour): Colour | null {
  if (value.outcome === "draw") return null;
  return value.outcome === "win" ? turn : other(turn);
}

export function outlook(value: Value, turn: Colour): string {
  const side = winner(value, turn);
  if (!side) return "Draw with best play";
  return value.plies === 0 ? "Checkmate" : `${capitalised(side)} mates in ${movesToMate(value.plies)}`;
}

export function verdict({ end, value, turn, check }: Position): [headline: string, detail: string] {
  const mover = capitalised(turn);
  if (end === "checkmate") return ["Checkmate", `${capitalised(other(turn))} wins.`];
  if (end === "stalemate") return ["Stalemate", `${mover} has no move and is not in check: a draw.`];
  if (end === "dead") return ["Dead position", "Neither side can ever mate: a draw."];
  const distance = value.outcome === "draw" ? "" : ` Mate is ${plies(value.plies)} away.`;
  return [outlook(value, turn), `${mover} to move${check ? ", in check" : ""}.${distance}`];
}

/** What a move does for the side that makes it. */
export function consequence({ outcome, plies: distance }: Value): string {
  if (outcome === "draw") return "draws";
  if (outcome === "loss") return `mated in ${movesToMate(distance)}`;
  return distance === 1 ? "mates" : `mates in ${movesToMate(distance)}`;
}
