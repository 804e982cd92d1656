/** How values are put into words. Each names the side that it means. */

import type { Colour, Position, Setup, Worth } from "../solver/protocol";
import { capitalised, movesToMate, plies } from "../words";
import { other } from "./pieces";

export interface Verdict {
  headline: string;
  detail: string;
  /** What the fifty-move rule makes of it. */
  rule?: string;
}

export function pliesToMate({ dtm }: Worth): number {
  return Math.abs(dtm);
}

export function result({ category }: Worth): "win" | "draw" | "loss" {
  return category === "win" || category === "loss" ? category : "draw";
}

export function winner(worth: Worth, turn: Colour): Colour | null {
  return { win: turn, draw: null, loss: other(turn) }[result(worth)];
}

/** For a square: `W3` is White mates in 3, and `B` a win for Black that has to beat the clock first. */
export function label(worth: Worth, turn: Colour): string {
  const side = winner(worth, turn);
  if (!side) return "=";
  return capitalised(side.charAt(0)) + (worth.mate_fits ? String(movesToMate(pliesToMate(worth))) : "");
}

export function outlook(worth: Worth, turn: Colour): string {
  const side = winner(worth, turn);
  if (!side) return worth.category === "draw" ? "Draw with best play" : `Draw by ${worth.cause}`;
  if (!worth.mate_fits) return `${capitalised(side)} wins`;
  const moves = movesToMate(pliesToMate(worth));
  return moves === 0 ? `${capitalised(side)} has mated` : `${capitalised(side)} mates in ${moves}`;
}

/** What a move does for the side that makes it. */
export function consequence(worth: Worth): string {
  if (worth.category === "draw") return "draws";
  if (result(worth) === "draw") return worth.cause === "repetition" ? "repeats" : "50-move draw";
  if (!worth.mate_fits) return worth.category === "win" ? "wins" : "loses";
  const distance = pliesToMate(worth);
  if (worth.category === "loss") return `mated in ${movesToMate(distance)}`;
  return distance === 1 ? "mates" : `mates in ${movesToMate(distance)}`;
}

export function toMove({ turn, check }: Setup): string {
  return `${capitalised(turn)} to move${check ? ", in check" : ""}.`;
}

export function verdict(position: Position): Verdict {
  const { turn, worth } = position;
  if (position.checkmate) return { headline: "Checkmate", detail: `${capitalised(other(turn))} wins.` };
  if (position.insufficient_material)
    return { headline: "Dead position", detail: "Neither side can ever mate: a draw." };
  if (position.stalemate)
    return { headline: "Stalemate", detail: `${capitalised(turn)} has no move and is not in check: a draw.` };
  const rule = underRule(position);
  if (rule && position.occurrences > 2)
    return { headline: "Draw by repetition", detail: "The position is on the board for the third time." };
  if (position.plies_left === 0) {
    const detail = "The game is over. To play on, set the clock in the FEN to 0.";
    return { headline: "Draw by the fifty-move rule", detail, rule };
  }
  const isMate = worth.mate_fits && worth.category !== "draw";
  const distance = isMate ? ` Mate is ${plies(pliesToMate(worth))} away.` : "";
  return { headline: outlook(worth, turn), detail: toMove(position) + distance, rule };
}

function underRule({ worth, turn, clock, plies_left: left }: Position): string | undefined {
  if (left === null) return undefined;
  if (worth.cause === "repetition") return "The loser can make a position come for the third time.";
  const side = winner(worth, turn);
  const outcome = side ? `${capitalised(side)} wins` : "a draw";
  const first = side && !worth.mate_fits ? ", by a capture or a pawn’s move in time" : "";
  const withoutRule: Worth = { ...worth, category: worth.dtm > 0 ? "win" : "loss", mate_fits: true };
  const mate = worth.mate_fits ? "" : ` Without the rule, ${outlook(withoutRule, turn)}.`;
  return `Under the fifty-move rule: ${outcome}${first}. The clock is at ${clock}, with ${plies(left)} left.${mate}`;
}
