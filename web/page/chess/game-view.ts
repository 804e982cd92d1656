import { chosen, enable, find, findButton, findElement, say } from "../dom";
import type { Colour, Diagram, Move, Setup } from "../solver/protocol";
import { Board, type Mark, sceneMarks } from "./board";
import type { Game } from "./game";
import { MoveList } from "./move-list";
import { connectCopy } from "./pgn";
import { colourOf, other } from "./pieces";
import { bestMove, ended, label, outlook, unanswered, type Verdict, verdict, winner } from "./verdict";

/** What a section makes of its game, beyond what every game shows. */
export interface Guide {
  /** Marks to draw under the men. */
  marksOn(shown: Setup, square: string, isChoosing: boolean): Mark[];
  /** If there is one, it stands in place of every value. */
  task(): Verdict | undefined;
}

/** A game's board, verdict and controls, made from `#game-template` and drawn from the game alone. */
export class GameView {
  private readonly board: Board;
  private readonly moves: MoveList;
  /** The chosen man, for as long as that position is on the board. */
  private choice: { fen: string; square: string } | undefined;
  /** A move made on the board, which is drawn at once, so that a dropped man does not spring back. */
  private landing: { fen: string; move: Move } | undefined;

  constructor(
    private readonly root: HTMLElement,
    private readonly game: Game,
    private readonly guide?: Guide,
  ) {
    root.prepend(find("#game-template", HTMLTemplateElement).content.cloneNode(true));
    for (const part of root.querySelectorAll<HTMLElement>(":scope > [data-after]"))
      this.part(part.dataset.after ?? "").after(part);
    this.board = new Board(this.part(".board"), {
      press: (square) => this.press(square),
      mayLift: (square) => this.isMovable(square),
      lift: (square) => this.select(square),
      drop: (from, to) => this.move(from, to) || this.select(),
    });
    this.moves = new MoveList(root, game);
    connectCopy(root, game);
    this.connectControls();
    game.addEventListener("change", () => this.draw());
  }

  private get selected(): string | undefined {
    return this.choice?.square;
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
    this.part(".turn-board").onclick = () => game.turnBoard();
    const sides = this.part(".sides");
    sides.onchange = () => game.takeSide(chosen(sides) === "both" ? null : (chosen(sides) as Colour));
    this.root.onkeydown = ({ key }) => {
      if (key === "Escape") this.select();
    };
  }

  private isMovable(square: string): boolean {
    const { shown, computer } = this.game;
    const piece = shown?.men[square];
    return piece !== undefined && colourOf(piece) === shown?.turn && shown.turn !== computer && !shown.end;
  }

  private press(square: string): void {
    if (!this.move(this.selected, square)) this.select(square === this.selected ? undefined : square);
  }

  /** Says whether there is such a move. */
  private move(from: string | undefined, to: string | undefined): boolean {
    const { standing, isYourMove } = this.game;
    const moves = standing?.moves.filter((move) => move.from === from && move.to === to) ?? [];
    if (!standing || !isYourMove || !moves[0]) return false;
    if (moves.length > 1) {
      this.moves.offerPromotions(moves, !this.guide?.task());
    } else {
      this.landing = { fen: standing.fen, move: moves[0] };
      this.choice = undefined;
      this.game.play(moves[0]);
    }
    return true;
  }

  private select(square?: string): void {
    const fen = this.game.shown?.fen;
    this.choice = fen && square && this.isMovable(square) ? { fen, square } : undefined;
    this.moves.offerPromotions([]);
    this.draw();
  }

  private draw(): void {
    const { shown, solved, ready, playingOut, computer, facing, hasPast, isWorking } = this.game;
    if (this.choice?.fen !== shown?.fen || shown?.turn === computer) this.choice = undefined;
    if (this.landing?.fen !== shown?.fen || !isWorking) this.landing = undefined;
    const task = this.guide?.task();
    const { headline, detail, rule = "", command = "" } = task ?? this.verdict();
    const texts = { headline, detail, rule, command, line: shown?.notation ?? "" };
    for (const [name, text] of Object.entries(texts)) say(this.part(`.${name}`), text);
    say(this.part(".play-out"), playingOut ? "Pause" : "Play it out");
    say(this.part(".back"), task ? "Take back" : "Step back");
    const hasBest = Boolean(ready && bestMove(ready));
    const usable = { ".play-out": playingOut || hasBest, ".best": hasBest, ".back": hasPast, ".restart": hasPast };
    for (const [name, isUsable] of Object.entries(usable)) enable(findButton(name, this.root), isUsable);
    find(`.sides [value=${computer ? other(computer) : "both"}]`, HTMLInputElement, this.root).checked = true;
    this.moves.draw(task ? undefined : solved);
    this.part(".board").classList.toggle("stale", !shown);
    if (!shown) return;
    const diagram = this.landing ? landed(shown, this.landing.move) : shown;
    this.board.draw(diagram, facing, (square) => this.marksOn(shown, square, !task && solved !== undefined));
  }

  private verdict(): Verdict {
    const { solved, shown, isWorking } = this.game;
    if (solved) return verdict(solved);
    return (shown && ended(shown)) ?? unanswered(shown, isWorking);
  }

  private marksOn(shown: Setup, square: string, hasValues: boolean): Mark[] {
    const marks = [...sceneMarks(shown, square), ...(this.guide?.marksOn(shown, square, !!this.selected) ?? [])];
    if (square === this.selected) marks.push({ className: "selected", meaning: "selected" });
    const move = shown.moves.find(({ from, to }) => from === this.selected && to === square);
    if (!move) return marks;
    if (!hasValues) return [...marks, { className: "target plain", meaning: move.san }];
    const { worth, san } = move;
    const className = `target ${winner(worth, shown.turn) ?? "nobody"}-wins`;
    return [...marks, { className, label: label(worth, shown.turn), meaning: `${san}: ${outlook(worth, shown.turn)}` }];
  }
}

function landed(diagram: Diagram, { from, to }: Move): Diagram {
  const { [from]: piece = "", ...rest } = diagram.men;
  return { ...diagram, men: { ...rest, [to]: piece } };
}
