import { element } from "./dom";

const STEPS: Record<string, [rows: number, columns: number] | undefined> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** A rectangle of buttons that is one tab stop, walked with the arrow keys. Rows count from the top, from 0. */
export class Grid {
  private cells: HTMLButtonElement[][] = [];

  constructor(
    private readonly root: HTMLElement,
    private readonly onPress: (row: number, column: number) => void,
    private readonly onPoint?: (cell: [row: number, column: number] | null) => void,
  ) {
    root.onpointerleave = () => onPoint?.(null);
  }

  /** Paints every cell. The buttons are kept while the size stays, and with them the focus. */
  draw(rows: number, columns: number, paint: (cell: HTMLButtonElement, row: number, column: number) => void): void {
    if (this.cells.length !== rows || this.cells[0]?.length !== columns) this.build(rows, columns);
    this.cells.forEach((cells, row) => cells.forEach((cell, column) => paint(cell, row, column)));
  }

  private build(rows: number, columns: number): void {
    this.cells = Array.from({ length: rows }, (_, row) =>
      Array.from({ length: columns }, (_, column) => this.cell(row, column)),
    );
    this.root.style.setProperty("--rows", String(rows));
    this.root.style.setProperty("--columns", String(columns));
    const hadFocus = this.root.contains(document.activeElement);
    this.root.replaceChildren(...this.cells.flat());
    if (hadFocus) this.cells[0]?.[0]?.focus({ preventScroll: true });
  }

  private cell(row: number, column: number): HTMLButtonElement {
    const cell = element("button", { type: "button", tabIndex: row + column === 0 ? 0 : -1 });
    cell.onclick = () => this.onPress(row, column);
    // A finger points from when it touches until it lifts.
    cell.onpointerenter = () => this.onPoint?.([row, column]);
    cell.onblur = () => this.onPoint?.(null);
    cell.onfocus = () => {
      for (const each of this.cells.flat()) each.tabIndex = each === cell ? 0 : -1;
      // A tap gives the focus too, but leaves no finger pointing there.
      if (cell.matches(":focus-visible")) this.onPoint?.([row, column]);
    };
    cell.onkeydown = (event) => {
      const step = STEPS[event.key];
      if (!step || event.altKey || event.metaKey) return;
      event.preventDefault();
      this.cells[row + step[0]]?.[column + step[1]]?.focus();
    };
    return cell;
  }
}
