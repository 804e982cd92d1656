import type { Diagram } from "../solver/protocol";

/** Rows count from the top of the board. */
export function squareAt({ height }: Diagram, row: number, column: number): string {
  return `${"abcdefgh".charAt(column)}${height - row}`;
}

/** The FEN of a diagram, legal or not. Reading a FEN is the engine's job. */
export function fenOf(diagram: Diagram): string {
  const rank = (row: number): string =>
    Array.from({ length: diagram.width }, (_, column) => diagram.men[squareAt(diagram, row, column)] ?? " ")
      .join("")
      .replace(/ +/g, (gap) => String(gap.length));
  return `${Array.from({ length: diagram.height }, (_, row) => rank(row)).join("/")} ${diagram.turn.charAt(0)} - - 0 1`;
}
