/** How values are put into words. Each names the side that it means. */

import type { Colour, Move, Position, Result, Scene, Setup, Worth } from "../solver/protocol";
import { capitalised, movesToMate, plies } from "../words";
import { other } from "./pieces";

export interface Verdict {
  headline: string;
  detail: string;
  /** What the clock and repetition make of it. */
  rule?: string;
  /** To try at home. */
  command?: string;
}

export function pliesToMate({ dtm }: Worth): number {
  return Math.abs(dtm ?? 0);
}

/** Unless it is unknown. */
export function result(worth: Worth | undefined): Result | undefined {
  return worth?.bounds[0] === worth?.bounds[1] ? worth?.bounds[0] : undefined;
}

export function winner(worth: Worth | undefined, turn: Colour): Colour | null {
  return { win: turn, draw: null, loss: other(turn) }[result(worth) ?? "draw"];
}

/** The first move, unless it would be a guess. */
export function bestMove({ worth, moves: [first] }: Position): Move | undefined {
  return result(worth) && result(first?.worth) === result(worth) ? first : undefined;
}

/** For a square: `W3` is White mates in 3, and `B` a win for Black whose length is not known. */
export function label(worth: Worth | undefined, turn: Colour): string {
  const side = winner(worth, turn);
  if (!worth || !side) return result(worth) ? "=" : "?";
  return capitalised(side.charAt(0)) + (worth.mate_fits ? String(movesToMate(pliesToMate(worth))) : "");
}

export function outlook(worth: Worth | undefined, turn: Colour): string {
  if (!worth || !result(worth)) return "Not proved";
  const side = winner(worth, turn);
  if (!side) return "Draw with best play";
  if (!worth.mate_fits) return `${capitalised(side)} wins`;
  const moves = movesToMate(pliesToMate(worth));
  return moves === 0 ? `${capitalised(side)} has mated` : `${capitalised(side)} mates in ${moves}`;
}

/** What a move does for the side that makes it. */
export function consequence({ worth, occurrences }: Move): string {
  if (occurrences > 2) return "third time: draw";
  const [least, most] = worth?.bounds ?? ["loss", "win"];
  if (!worth || least !== most)
    return least === "draw" ? "draws or wins" : most === "draw" ? "draws or loses" : "not proved";
  if (worth.category === "draw" || worth.category === "unknown") return "draws";
  if (least === "draw") return worth.cause.startsWith("repetition") ? "repeats" : "50-move draw";
  if (!worth.mate_fits) return least === "win" ? "wins" : "loses";
  const distance = pliesToMate(worth);
  if (least === "loss") return `mated in ${movesToMate(distance)}`;
  return distance === 1 ? "mates" : `mates in ${movesToMate(distance)}`;
}

export function toMove({ turn, check }: Scene): string {
  return `${capitalised(turn)} to move${check ? ", in check" : ""}.`;
}

export function verdict(position: Position): Verdict {
  const { turn, worth } = position;
  const known = ended(position) ?? unproved(position);
  if (known || !worth) return known ?? { headline: outlook(worth, turn), detail: toMove(position) };
  const isMate = worth.mate_fits && worth.category !== "draw";
  const ground = worth.source === "proof" ? " Proved for this position." : "";
  const distance = isMate ? ` Mate is ${plies(pliesToMate(worth))} away.` : ground;
  return {
    headline: outlook(worth, turn),
    detail: toMove(position) + distance,
    rule: `${underRule(worth, position)} ${counters(position)}`.trim(),
  };
}

export function unanswered(shown: Setup | undefined, isWorking: boolean): Verdict {
  return { headline: isWorking ? "Solving…" : "Not solved", detail: shown ? toMove(shown) : "" };
}

export function ended({ end, turn }: Setup): Verdict | undefined {
  const verdicts = {
    checkmate: { headline: "Checkmate", detail: `${capitalised(other(turn))} wins.` },
    dead: { headline: "Dead position", detail: "Neither side can ever mate: a draw." },
    stalemate: { headline: "Stalemate", detail: `${capitalised(turn)} has no move and is not in check: a draw.` },
    repetition: { headline: "Draw by repetition", detail: "The position is on the board for the third time." },
    clock: { headline: "Draw by the fifty-move rule", detail: "The game is over. To play on, set the clock to 0." },
  };
  return end ? verdicts[end] : undefined;
}

export function unproved(position: Position): Verdict | undefined {
  if (!position.unproved) return undefined;
  const { turn, worth } = position;
  const { reason, command } = position.unproved;
  const safe = worth?.bounds[0] === "draw" ? turn : worth?.bounds[1] === "draw" ? other(turn) : undefined;
  return {
    headline: "Not proved",
    detail: toMove(position) + (safe ? ` ${capitalised(safe)} cannot lose; the rest is open.` : ""),
    rule: `${capitalised(reason)}.${command ? " On a computer, try:" : ""}`,
    command: command ?? undefined,
  };
}

/** The clock and repetition, which give no value away. */
export function counters({ clock, plies_left: left, occurrences }: Setup): string {
  if (left === null) return "";
  const repeated = occurrences === 2 ? " The position has come twice: a third time draws by repetition." : "";
  return `The clock is at ${clock}, with ${plies(left)} left.${repeated}`;
}

function underRule(worth: Worth, { turn, plies_left: left }: Position): string {
  if (left === null || worth.mate_fits) return "";
  const leader = worth.category === "win" || worth.category === "cursed-win" ? turn : other(turn);
  const gain = worth.dtm ? `mate in ${movesToMate(pliesToMate(worth))}` : "win";
  if (worth.category === "cursed-win" || worth.category === "blessed-loss")
    return `${capitalised(leader)} would ${gain}, but ${capitalised(other(leader))} can reach a draw by ${worth.cause} first.`;
  if (!worth.dtm) return "";
  return `A capture or a pawn’s move must come in time. Without the fifty-move rule, ${capitalised(leader)} would ${gain}.`;
}
