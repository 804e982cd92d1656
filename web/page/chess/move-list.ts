import { mdiEqual, mdiTriangle, mdiTriangleDown } from "@mdi/js";
import { type Child, element, enable, findElement, icon, span } from "../dom";
import type { Move, Position } from "../solver/protocol";
import { plies } from "../words";
import type { Game } from "./game";
import { pieceImage, pieceName } from "./pieces";
import { consequence, pliesToMate, result } from "./verdict";

const OUTCOME_ICONS = { win: mdiTriangle, draw: mdiEqual, loss: mdiTriangleDown };

/** The buttons that each play a move: the list beside the board, and the choice of a promotion over it. */
export class MoveList {
  private readonly list: HTMLElement;
  private readonly promotions: HTMLElement;
  private drawn: Position | undefined;

  constructor(
    private readonly root: HTMLElement,
    private readonly game: Game,
  ) {
    this.list = findElement(".moves", root);
    this.promotions = findElement(".promotions", root);
  }

  draw(position: Position | undefined): void {
    if (!this.game.isYourMove) this.offerPromotions([]);
    if (position !== this.drawn) {
      this.drawn = position;
      // The list takes the focus itself: on a button, the next key would play a move that nobody chose.
      if (this.list.contains(document.activeElement)) this.list.focus({ preventScroll: true });
      this.list.replaceChildren(...(position?.moves ?? []).map((move) => element("li", {}, this.entry(move))));
      this.list.scrollTop = 0;
    }
    for (const button of this.list.querySelectorAll("button")) enable(button, this.game.isYourMove);
  }

  offerPromotions(moves: Move[]): void {
    const { activeElement } = document;
    if (activeElement instanceof HTMLElement && this.promotions.contains(activeElement))
      findElement(`[data-square=${String(activeElement.dataset.to)}]`, this.root).focus();
    const buttons = moves.map((move) => {
      const piece = move.promotion ?? "";
      const button = this.button(move, pieceImage(piece), consequence(move.worth));
      button.ariaLabel = `Promote to a ${pieceName(piece)}: ${consequence(move.worth)}`;
      button.dataset.to = move.to;
      return button;
    });
    this.promotions.replaceChildren(...buttons);
    buttons[0]?.focus();
  }

  private entry(move: Move): HTMLButtonElement {
    const { worth, san } = move;
    const outcome = result(worth);
    const button = this.button(
      move,
      icon(OUTCOME_ICONS[outcome]),
      span("san", san),
      " ",
      span("result", consequence(worth)),
    );
    button.className = outcome;
    if (worth.category !== "draw") {
      const mate = `${plies(pliesToMate(worth))} to mate, this move included`;
      button.title = worth.mate_fits ? mate : `Without the fifty-move rule, ${mate}`;
    }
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
