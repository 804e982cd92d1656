import type { Diagram, Scene } from "../solver/protocol";

/** A position that is being set up, legal or not, with the other fields of its FEN. */
export interface Draft extends Diagram {
  /** The letters of the rights. */
  castling: string;
  enPassant: string;
  clock: string;
  moveNumber: string;
}

/** Rows count from the top of the board. */
export function squareAt({ height }: Diagram, row: number, column: number): string {
  return `${"abcdefgh".charAt(column)}${height - row}`;
}

export function draftOf(scene: Scene | undefined): Draft {
  const { width = 8, height = 8, men = {}, turn = "white", fen = "" } = scene ?? {};
  const [, , castling = "", enPassant = "-", clock = "0", moveNumber = "1"] = fen.split(" ");
  return { width, height, men, turn, castling: castling.replace("-", ""), enPassant, clock, moveNumber };
}

/** Reading a FEN is the engine's job. It drops a right that the men do not allow. */
export function fenOf(draft: Draft): string {
  const rank = (row: number): string =>
    Array.from({ length: draft.width }, (_, column) => draft.men[squareAt(draft, row, column)] ?? " ")
      .join("")
      .replace(/ +/g, (gap) => String(gap.length));
  const placement = Array.from({ length: draft.height }, (_, row) => rank(row)).join("/");
  const { turn, castling, enPassant, clock, moveNumber } = draft;
  return [placement, turn.charAt(0), castling || "-", enPassant, clock || "0", moveNumber].join(" ");
}
