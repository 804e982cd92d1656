import { span } from "../dom";
import { Grid } from "../grid";
import type { Colour, Diagram, Scene } from "../solver/protocol";
import { Drag, type Hand } from "./drag";
import { squareAt } from "./fen";
import { colourOf, isKing, pieceImage, pieceName } from "./pieces";

/** Something drawn on a square. */
export interface Mark {
  className: string;
  /** Shown on the square. */
  label?: string;
  /** Added to the square's name for a screen reader. */
  meaning?: string;
  /** How strongly to tint the square, from 0 to 1. */
  strength?: number;
}

/**
 * Draws a diagram as a grid of square buttons. It is our own because chessground is GPL, and cm-chessboard and
 * gchessboard draw only 8x8.
 */
export class Board {
  private readonly grid: Grid;
  private readonly drag: Drag | undefined;
  private squareIn: (row: number, column: number) => string = () => "";

  /** Without a `hand` it is only looked at. */
  constructor(root: HTMLElement, hand?: Hand) {
    this.grid = new Grid(root, (row, column) => hand?.press(this.squareIn(row, column)));
    this.drag = hand && new Drag(root, hand);
  }

  /** `facing` is the side at the foot of the board. */
  draw(diagram: Diagram, facing: Colour, marksOn: (square: string) => Mark[] = () => []): void {
    const { width, height } = diagram;
    const place = (row: number, column: number): [row: number, column: number] =>
      facing === "white" ? [row, column] : [height - 1 - row, width - 1 - column];
    this.squareIn = (row, column) => squareAt(diagram, ...place(row, column));
    this.grid.draw(height, width, (cell, row, column) => {
      const square = this.squareIn(row, column);
      const [fromTop, file] = place(row, column);
      const piece = diagram.men[square];
      const marks = marksOn(square);
      cell.className = `square ${(height - fromTop + file) % 2 === 1 ? "dark" : "light"}`;
      cell.dataset.square = square;
      this.drag?.mark(cell, square);
      cell.ariaLabel = [square, piece && pieceName(piece), ...marks.map((mark) => mark.meaning)]
        .filter(Boolean)
        .join(", ");
      cell.replaceChildren(...marks.map(drawMark));
      if (column === 0) cell.append(span("rank", square.charAt(1)));
      if (row === height - 1) cell.append(span("file", square.charAt(0)));
      if (piece) cell.append(pieceImage(piece));
    });
  }
}

/** The last move and a check. */
export function sceneMarks({ men, turn, check, last }: Scene, square: string): Mark[] {
  const piece = men[square];
  const isChecked = check && piece && isKing(piece) && colourOf(piece) === turn;
  return [
    ...(last.includes(square) ? [{ className: "last" }] : []),
    ...(isChecked ? [{ className: "check", meaning: "in check" }] : []),
  ];
}

function drawMark({ className, label, strength }: Mark): HTMLElement {
  const mark = span(`mark ${className}`, ...(label ? [span("label", label)] : []));
  if (strength !== undefined) mark.style.setProperty("--strength", strength.toFixed(2));
  return mark;
}
