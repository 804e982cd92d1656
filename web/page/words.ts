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

export function pliesToMate({ dtm }: Value): number {
  return Math.abs(dtm);
}

/** How many moves the winner needs. */
export function movesToMate(distance: number): number {
  return Math.ceil(distance / 2);
}

export function other(colour: Colour): Colour {
  return colour === "white" ? "black" : "white";
}

export function winner(value: Value, turn: Colour): Colour | null {
  if (value.category === "draw") return null;
  return value.category === "win" ? turn : other(turn);
}

export function outlook(value: Value, turn: Colour): string {
  const side = winner(value, turn);
  if (!side) return "Draw with best play";
  return pliesToMate(value) === 0 ? "Checkmate" : `${capitalised(side)} mates in ${movesToMate(pliesToMate(value))}`;
}

export function verdict(position: Position): [headline: string, detail: string] {
  const { turn, check } = position;
  const mover = capitalised(turn);
  if (position.checkmate) return ["Checkmate", `${capitalised(other(turn))} wins.`];
  if (position.insufficient_material) return ["Dead position", "Neither side can ever mate: a draw."];
  if (position.stalemate) return ["Stalemate", `${mover} has no move and is not in check: a draw.`];
  const distance = position.category === "draw" ? "" : ` Mate is ${plies(pliesToMate(position))} away.`;
  return [outlook(position, turn), `${mover} to move${check ? ", in check" : ""}.${distance}`];
}

/** What a move does for the side that makes it. */
export function consequence(worth: Value): string {
  const distance = pliesToMate(worth);
  if (worth.category === "draw") return "draws";
  if (worth.category === "loss") return `mated in ${movesToMate(distance)}`;
  return distance === 1 ? "mates" : `mates in ${movesToMate(distance)}`;
}
