import { mdiSkull, mdiStar } from "@mdi/js";
import { findElement, icon, span } from "../dom";
import { Grid } from "../grid";
import type { Bite, Chomp } from "../solver/protocol";
import { afterBite, isSafe } from "./match";
import { place } from "./reasons";

export interface Picture {
  /** The whole bar's rows and columns. */
  size: [rows: number, columns: number];
  /** What is left of each row. */
  rows: number[];
  /** If it is to be shown. */
  answer: Chomp | undefined;
  lastBite: Bite | undefined;
}

/** Draws the chocolate, and shades what the bite under the pointer, the finger or the focus would take. */
export class Bar {
  private readonly grid: Grid;
  private picture: Picture | undefined;
  private pointed: Bite | null = null;

  constructor(
    private readonly root: HTMLElement,
    onBite: (bite: Bite) => void,
  ) {
    this.grid = new Grid(
      findElement(".chunks", root),
      (row, column) => onBite([row + 1, column + 1]),
      (cell) => {
        this.pointed = cell && [cell[0] + 1, cell[1] + 1];
        this.shade();
      },
    );
  }

  draw(picture: Picture): void {
    this.picture = picture;
    const [rows, columns] = picture.size;
    for (const [axis, length] of Object.entries({ rows, columns })) {
      this.root.style.setProperty(`--${axis}`, String(length));
      const numbers = Array.from({ length }, (_, index) => span("", String(index + 1)));
      findElement(`.numbers.${axis}`, this.root).replaceChildren(...numbers);
    }
    this.grid.draw(...picture.size, (cell, row, column) => paint(cell, [row + 1, column + 1], picture));
    this.shade();
  }

  private shade(): void {
    const { picture, pointed } = this;
    if (!picture) return;
    const left = pointed && isSafe(picture.rows, pointed) ? afterBite(picture.rows, pointed) : picture.rows;
    this.grid.draw(...picture.size, (cell, row, column) => {
      cell.classList.toggle("doomed", column < (picture.rows[row] ?? 0) && column >= (left[row] ?? 0));
    });
  }
}

function paint(cell: HTMLButtonElement, bite: Bite, { rows, answer, lastBite }: Picture): void {
  const [row, column] = bite;
  const isHere = (other?: Bite): boolean => other?.[0] === row && other[1] === column;
  const poison = isHere([1, 1]);
  const winning = answer?.winning_bites.some(isHere);
  const reply = answer?.losing_bites.find((losing) => isHere(losing.bite))?.reply;
  const state = poison ? "poison" : !isSafe(rows, bite) ? "eaten" : winning ? "winning" : "";
  cell.className = `chunk ${state} ${isHere(lastBite) ? "bitten" : ""}`;
  cell.dataset.cell = bite.join(",");
  cell.ariaLabel = [place(bite), state, reply && `loses to ${place(reply)}`].filter(Boolean).join(", ");
  cell.ariaDisabled = String(!isSafe(rows, bite));
  cell.replaceChildren(
    ...(poison ? [icon(mdiSkull)] : winning ? [icon(mdiStar)] : reply ? [span("reply", reply.join(","))] : []),
  );
}
