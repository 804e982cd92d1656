import { span } from "../dom";
import { Grid } from "../grid";
import type { Colour, Diagram } from "../solver/protocol";
import { squareAt } from "./fen";
import { pieceImage, pieceName } from "./pieces";

/** Something drawn on a square. */
export interface Mark {
  className: string;
  /** Shown on the square. */
  label?: string;
  /** Added to the square's name for a screen reader and in its tooltip. */
  meaning?: string;
  /** How strongly to tint the square, from 0 to 1. */
  strength?: number;
}

/** Draws a diagram as a grid of square buttons. */
export class Board {
  private readonly grid: Grid;
  private squareIn: (row: number, column: number) => string = () => "";

  constructor(root: HTMLElement, onPress: (square: string) => void) {
    this.grid = new Grid(root, (row, column) => onPress(this.squareIn(row, column)));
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
      const name = [square, piece && pieceName(piece), ...marks.map((mark) => mark.meaning)].filter(Boolean).join(", ");
      cell.ariaLabel = cell.title = name;
      cell.replaceChildren(...marks.map(drawMark));
      if (column === 0) cell.append(span("rank", square.charAt(1)));
      if (row === height - 1) cell.append(span("file", square.charAt(0)));
      if (piece) cell.append(pieceImage(piece));
    });
  }
}

function drawMark({ className, label, strength }: Mark): HTMLElement {
  const mark = span(`mark ${className}`, ...(label ? [span("label", label)] : []));
  if (strength !== undefined) mark.style.setProperty("--strength", strength.toFixed(2));
  return mark;
}
