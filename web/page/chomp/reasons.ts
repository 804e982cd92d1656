/** Why a bite wins or loses, in words. */

import type { Bite, Chomp } from "../solver/protocol";
import { afterBite } from "./match";

export function place([row, column]: Bite): string {
  return `row ${row}, column ${column}`;
}

/** Of the bite that left these `rows`. */
export function reason(rows: number[], { winning_bites: [reply] }: Chomp): string {
  if (reply) return `That loses: the answer is ${place(reply)}, which leaves ${lostShape(afterBite(rows, reply))}.`;
  return `That wins: it leaves ${lostShape(rows)}.`;
}

/** What is to be said of a bar that loses for whoever must bite. */
function lostShape(rows: number[]): string {
  const [top = 0, second = 0] = rows;
  const squares = rows.reduce((sum, length) => sum + length, 0);
  if (squares === 1) return "only the poison";
  if (second === 1 && top === rows.length) return "two equal arms, so that each bite of one is copied in the other";
  if (rows.length === 2 && top === second + 1)
    return "two rows with the top one a square longer, a shape that can be restored after any bite";
  if (top === 2 && squares === 2 * rows.length - 1)
    return "two columns with the left one a square longer, a shape that can be restored after any bite";
  return `a bar on which each of the ${squares - 1} bites has a winning answer`;
}
