import { chosen, element, find, findElement } from "../dom";
import type { Colour, Diagram } from "../solver/protocol";
import { Board } from "./board";
import { PIECES, pieceImage, pieceName } from "./pieces";

/** Places men by hand. It takes any diagram: the engine says afterwards whether that is legal. */
export class Editor {
  private readonly board: Board;
  private readonly turn: HTMLElement;
  private draft: Diagram = { width: 8, height: 8, men: {}, turn: "white" };

  constructor(
    private readonly root: HTMLElement,
    private readonly onChange: (draft: Diagram) => void,
  ) {
    const palette = findElement(".palette", root);
    palette.append(...PIECES.map(paletteChoice));
    this.board = new Board(findElement(".board", root), (square) => this.place(chosen(palette), square));
    this.turn = findElement(".turn", root);
    this.turn.onchange = () => this.update({ turn: chosen(this.turn) as Colour });
    findElement(".clear", root).onclick = () => this.update({ men: {} });
  }

  get isOpen(): boolean {
    return !this.root.hidden;
  }

  open(from: Diagram | undefined): void {
    this.root.hidden = false;
    this.update(from ?? {});
    find(`[value=${this.draft.turn}]`, HTMLInputElement, this.turn).checked = true;
  }

  close(): void {
    this.root.hidden = true;
  }

  /** Men that fall off the board are removed. */
  resize(width: number, height: number): void {
    const fits = (square: string): boolean =>
      "abcdefgh".indexOf(square.charAt(0)) < width && Number(square.charAt(1)) <= height;
    this.update({
      width,
      height,
      men: Object.fromEntries(Object.entries(this.draft.men).filter(([square]) => fits(square))),
    });
  }

  /** A man placed on its like removes it, and a king is moved rather than doubled. */
  private place(piece: string, square: string): void {
    const isKing = piece.toLowerCase() === "k";
    const men = Object.entries(this.draft.men).filter(([at, man]) => at !== square && !(isKing && man === piece));
    if (this.draft.men[square] !== piece) men.push([square, piece]);
    this.update({ men: Object.fromEntries(men) });
  }

  private update(change: Partial<Diagram>): void {
    this.draft = { ...this.draft, ...change };
    this.board.draw(this.draft);
    this.onChange(this.draft);
  }
}

function paletteChoice(piece: string): HTMLElement {
  const radio = element("input", {
    type: "radio",
    name: "piece",
    value: piece,
    checked: piece === "K",
    ariaLabel: pieceName(piece),
  });
  return element("label", { title: pieceName(piece) }, radio, pieceImage(piece));
}
