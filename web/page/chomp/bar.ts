import { mdiSkull, mdiStar } from "@mdi/js";
import { findElement, icon, span } from "../dom";
import { Grid } from "../grid";
import type { Bite } from "../solver/protocol";

export interface Scene {
  /** The whole bar's rows and columns. */
  size: [rows: number, columns: number];
  /** What is left of each row. */
  rows: number[];
  starred: Bite[];
  lastBite: Bite | undefined;
}

export function afterBite(rows: number[], [row, column]: Bite): number[] {
  return rows
    .map((length, index) => (index + 1 >= row ? Math.min(length, column - 1) : length))
    .filter((length) => length > 0);
}

export function isSafe(rows: number[], [row, column]: Bite): boolean {
  return column <= (rows[row - 1] ?? 0) && row + column > 2;
}

/** Draws the chocolate, and shades what the bite under the pointer or the focus would take. */
export class Bar {
  private readonly grid: Grid;
  private scene: Scene | undefined;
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

  draw(scene: Scene): void {
    this.scene = scene;
    const [rows, columns] = scene.size;
    for (const [axis, length] of Object.entries({ rows, columns })) {
      this.root.style.setProperty(`--${axis}`, String(length));
      const numbers = Array.from({ length }, (_, index) => span("", String(index + 1)));
      findElement(`.numbers.${axis}`, this.root).replaceChildren(...numbers);
    }
    this.grid.draw(...scene.size, (cell, row, column) => paint(cell, [row + 1, column + 1], scene));
    this.shade();
  }

  private shade(): void {
    const { scene, pointed } = this;
    if (!scene) return;
    const left = pointed && isSafe(scene.rows, pointed) ? afterBite(scene.rows, pointed) : scene.rows;
    this.grid.draw(...scene.size, (cell, row, column) => {
      cell.classList.toggle("doomed", column < (scene.rows[row] ?? 0) && column >= (left[row] ?? 0));
    });
  }
}

function paint(cell: HTMLButtonElement, bite: Bite, { rows, starred, lastBite }: Scene): void {
  const [row, column] = bite;
  const isHere = (other?: Bite): boolean => other?.[0] === row && other[1] === column;
  const poison = isHere([1, 1]);
  const winning = starred.some(isHere);
  const state = poison ? "poison" : !isSafe(rows, bite) ? "eaten" : winning ? "winning" : "";
  cell.className = `chunk ${state} ${isHere(lastBite) ? "bitten" : ""}`;
  cell.dataset.cell = bite.join(",");
  cell.ariaLabel = `row ${row}, column ${column}${state && `, ${state}`}`;
  cell.ariaDisabled = String(!isSafe(rows, bite));
  cell.replaceChildren(...(poison ? [icon(mdiSkull)] : winning ? [icon(mdiStar)] : []));
}
