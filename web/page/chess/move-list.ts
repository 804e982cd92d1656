import { mdiEqual, mdiHelp, mdiTriangle, mdiTriangleDown } from "@mdi/js";
import { type Child, element, enable, findElement, icon, span } from "../dom";
import type { Move, Position } from "../solver/protocol";
import type { Game } from "./game";
import { pieceImage, pieceName } from "./pieces";
import { consequence, result } from "./verdict";

const OUTCOME_ICONS = { win: mdiTriangle, draw: mdiEqual, loss: mdiTriangleDown, unknown: mdiHelp };

/** The buttons that each play a move: the list beside the board, and the choice of a promotion over it. */
export class MoveList {
  private readonly list: HTMLElement;
  private readonly promotions: HTMLElement;
  private drawn: Position | undefined;
  private offeredIn: string | undefined;

  constructor(
    private readonly root: HTMLElement,
    private readonly game: Game,
  ) {
    this.list = findElement(".moves", root);
    this.promotions = findElement(".promotions", root);
  }

  draw(position: Position | undefined): void {
    if (!this.game.isYourMove || this.game.shown?.fen !== this.offeredIn) this.offerPromotions([]);
    if (position !== this.drawn) {
      this.drawn = position;
      // The list takes the focus itself: on a button, the next key would play a move that nobody chose.
      if (this.list.contains(document.activeElement)) this.list.focus({ preventScroll: true });
      this.list.replaceChildren(...(position?.moves ?? []).map((move) => element("li", {}, this.entry(move))));
      this.list.scrollTop = 0;
    }
    for (const button of this.list.querySelectorAll("button")) enable(button, this.game.isYourMove);
  }

  offerPromotions(moves: Move[], withValues = false): void {
    this.offeredIn = this.game.shown?.fen;
    const { activeElement } = document;
    if (activeElement instanceof HTMLElement && this.promotions.contains(activeElement))
      findElement(`[data-square=${String(activeElement.dataset.to)}]`, this.root).focus();
    // Best first would give the answer away.
    const buttons = moves
      .toSorted((a, b) => place(a) - place(b))
      .map((move) => {
        const piece = move.promotion ?? "";
        const value = withValues && move.worth ? consequence(move) : "";
        const button = this.button(move, pieceImage(piece), value);
        button.ariaLabel = `Promote to a ${pieceName(piece)}${value && `: ${value}`}`;
        button.dataset.to = move.to;
        return button;
      });
    this.promotions.replaceChildren(...buttons);
    buttons[0]?.focus();
  }

  private entry(move: Move): HTMLButtonElement {
    const { worth, san } = move;
    const outcome = result(worth) ?? "unknown";
    const button = this.button(
      move,
      icon(OUTCOME_ICONS[outcome]),
      span("san", san),
      " ",
      span("result", consequence(move)),
    );
    button.className = outcome;
    return button;
  }

  private button(move: Move, ...content: Child[]): HTMLButtonElement {
    const onclick = ({ detail: clicks }: MouseEvent): void => {
      // The second half of a double click lands on whichever button has come to lie under it.
      if (clicks < 2) this.game.play(move);
    };
    return element("button", { onclick }, ...content);
  }
}

function place({ uci }: Move): number {
  return "qrbn".indexOf(uci.slice(-1));
}
