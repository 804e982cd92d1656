import { mdiEqual, mdiTriangle, mdiTriangleDown } from "@mdi/js";
import { chosen, element, find, findButton, findElement, icon, span } from "../dom";
import type { Colour, Move, Position } from "../solver/protocol";
import { consequence, movesToMate, other, plies, pliesToMate, verdict } from "../words";
import { Board, type Mark } from "./board";
import type { Game, Step } from "./game";
import { colourOf, pieceImage, pieceName } from "./pieces";

const OUTCOME_ICONS = { win: mdiTriangle, draw: mdiEqual, loss: mdiTriangleDown };

/** A game's board, verdict, controls and moves, made from `#game-template`. */
export class GameView {
  private readonly board: Board;
  private selected: string | null = null;
  private underlay: ((square: string) => Mark) | null = null;

  constructor(
    private readonly root: HTMLElement,
    private readonly game: Game,
  ) {
    root.prepend(find("#game-template", HTMLTemplateElement).content.cloneNode(true));
    this.board = new Board(this.part(".board"), (square) => this.press(square));
    this.connectControls();
    game.addEventListener("change", () => {
      if (game.current) this.draw(game.current.position);
    });
  }

  /** Puts a mark under every square, or none. */
  setUnderlay(underlay: ((square: string) => Mark) | null): void {
    this.underlay = underlay;
    this.drawBoard();
  }

  private part(selector: string): HTMLElement {
    return findElement(selector, this.root);
  }

  private connectControls(): void {
    const { game } = this;
    this.part(".play-out").onclick = () => (game.playingOut ? game.pause() : game.playOut());
    this.part(".best").onclick = () => game.playBest();
    this.part(".back").onclick = () => game.stepBack();
    this.part(".restart").onclick = () => game.restart();
    const sides = this.part(".sides");
    sides.onchange = () => game.giveComputer(chosen(sides) === "both" ? null : other(chosen(sides) as Colour));
    this.root.onkeydown = ({ key }) => {
      if (key === "Escape") this.select(null);
    };
  }

  private press(square: string): void {
    const position = this.game.current?.position;
    if (!position) return;
    const [move, ...promotions] = position.moves.filter(({ from, to }) => from === this.selected && to === square);
    if (move && promotions.length > 0) return this.offerPromotions([move, ...promotions]);
    if (move) return this.game.play(move);
    const piece = position.men[square];
    this.select(piece && colourOf(piece) === position.turn && square !== this.selected ? square : null);
  }

  private select(square: string | null): void {
    this.selected = square;
    this.part(".promotions").replaceChildren();
    this.drawBoard();
  }

  private offerPromotions(moves: Move[]): void {
    const buttons = moves.map((move) => {
      const piece = move.promotion ?? "";
      const onclick = (): void => {
        this.part(`[data-square=${move.to}]`).focus();
        this.game.play(move);
      };
      const ariaLabel = `Promote to a ${pieceName(piece)}: ${consequence(move.worth)}`;
      return element("button", { ariaLabel, onclick }, pieceImage(piece), consequence(move.worth));
    });
    this.part(".promotions").replaceChildren(...buttons);
    buttons[0]?.focus();
  }

  private draw(position: Position): void {
    const [headline, detail] = verdict(position);
    this.part(".headline").textContent = headline;
    this.part(".detail").textContent = detail;
    this.part(".play-out").textContent = this.game.playingOut ? "Pause" : "Play it out";
    for (const name of [".play-out", ".best"]) findButton(name, this.root).disabled = position.moves.length === 0;
    for (const name of [".back", ".restart"]) findButton(name, this.root).disabled = this.game.steps.length < 2;
    this.part(".line").textContent = notation(this.game.steps);
    this.drawMoves(position.moves);
    this.select(null);
  }

  private drawMoves(moves: Move[]): void {
    const list = this.part(".moves");
    const hadFocus = list.contains(document.activeElement);
    const buttons = moves.map((move) => {
      const outcome = move.worth.category;
      const title = outcome === "draw" ? "" : `${plies(pliesToMate(move.worth))} to mate, this move included`;
      const label = [icon(OUTCOME_ICONS[outcome]), span("san", move.san), " ", span("result", consequence(move.worth))];
      return element("button", { className: outcome, title, onclick: () => this.game.play(move) }, ...label);
    });
    list.replaceChildren(...buttons.map((button) => element("li", {}, button)));
    list.scrollTop = 0;
    if (hadFocus) (buttons[0] ?? this.part(".back")).focus({ preventScroll: true });
  }

  private drawBoard(): void {
    const step = this.game.current;
    if (step) this.board.draw(step.position, (square) => this.marksOn(step, square));
  }

  private marksOn({ position, move: last }: Step, square: string): Mark[] {
    const marks: Mark[] = [];
    // A selected piece's targets carry their own distances, which would clash with the underlay's.
    if (this.underlay && !this.selected) marks.push(this.underlay(square));
    else if (square === last?.from || square === last?.to) marks.push({ className: "last" });
    const piece = position.men[square];
    if (position.check && piece?.toLowerCase() === "k" && colourOf(piece) === position.turn) {
      marks.push({ className: "check", meaning: "in check" });
    }
    if (square === this.selected) marks.push({ className: "selected", meaning: "selected" });
    const move = position.moves.find(({ from, to }) => from === this.selected && to === square);
    if (move) marks.push(target(move));
    return marks;
  }
}

function target({ worth, san }: Move): Mark {
  const label =
    worth.category === "draw" ? "=" : `${worth.category === "loss" ? "−" : "+"}${movesToMate(pliesToMate(worth))}`;
  return { className: `target ${worth.category}`, label, meaning: `${san} ${consequence(worth)}` };
}

function notation(steps: Step[]): string {
  const offset = steps[0]?.position.turn === "black" ? 1 : 0;
  const numbered = (san: string, ply: number): string => {
    if (ply % 2 === 0) return `${ply / 2 + 1}.\u00a0${san}`;
    return ply === offset ? `1…\u00a0${san}` : san;
  };
  return steps.flatMap(({ move }, index) => (move ? numbered(move.san, index - 1 + offset) : [])).join(" ");
}
