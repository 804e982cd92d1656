import { mdiChessBishop, mdiChessKing, mdiChessKnight, mdiChessPawn, mdiChessQueen, mdiChessRook } from "@mdi/js";
import { icon } from "../dom";
import type { Colour } from "../solver/protocol";

const ROLES = {
  k: { name: "king", path: mdiChessKing },
  q: { name: "queen", path: mdiChessQueen },
  r: { name: "rook", path: mdiChessRook },
  b: { name: "bishop", path: mdiChessBishop },
  n: { name: "knight", path: mdiChessKnight },
  p: { name: "pawn", path: mdiChessPawn },
};

/** Every piece as its FEN letter, White's first. */
export const PIECES = [...Object.keys(ROLES).map((letter) => letter.toUpperCase()), ...Object.keys(ROLES)];

function role(piece: string): { name: string; path: string } {
  return ROLES[piece.toLowerCase() as keyof typeof ROLES];
}

export function other(colour: Colour): Colour {
  return colour === "white" ? "black" : "white";
}

export function isKing(piece: string): boolean {
  return role(piece) === ROLES.k;
}

export function colourOf(piece: string): Colour {
  return piece === piece.toUpperCase() ? "white" : "black";
}

export function pieceName(piece: string): string {
  return `${colourOf(piece)} ${role(piece).name}`;
}

export function pieceImage(piece: string): SVGSVGElement {
  return icon(role(piece).path, `piece ${colourOf(piece)}`);
}
