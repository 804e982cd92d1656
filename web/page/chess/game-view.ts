import { chosen, enable, find, findButton, findElement, say } from "../dom";
import type { Colour, Setup } from "../solver/protocol";
import { Board, type Mark } from "./board";
import type { Game } from "./game";
import { MoveList } from "./move-list";
import { connectCopy } from "./pgn";
import { colourOf, isKing, other } from "./pieces";
import { label, outlook, toMove, type Verdict, verdict, winner } from "./verdict";

/** A mark for every square of a position, if it has them. */
export type Underlay = (shown: Setup) => ((square: string) => Mark) | undefined;

/** A game's board, verdict and controls, made from `#game-template` and drawn from the game alone. */
export class GameView {
  private readonly board: Board;
  private readonly moves: MoveList;
  /** The chosen man, for as long as that position is on the board. It need not be solved yet. */
  private choice: { fen: string; square: string } | undefined;

  constructor(
    private readonly root: HTMLElement,
    private readonly game: Game,
    private readonly underlay?: Underlay,
  ) {
    root.prepend(find("#game-template", HTMLTemplateElement).content.cloneNode(true));
    this.board = new Board(this.part(".board"), (square) => this.press(square));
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

  private press(square: string): void {
    const { shown, ready, computer } = this.game;
    if (!shown || shown.turn === computer) return;
    const moves = ready?.moves.filter(({ from, to }) => from === this.selected && to === square) ?? [];
    if (moves.length > 1) return this.moves.offerPromotions(moves);
    if (moves[0]) return this.game.play(moves[0]);
    const piece = shown.men[square];
    const isNewChoice = piece && colourOf(piece) === shown.turn && square !== this.selected;
    this.select(isNewChoice ? { fen: shown.fen, square } : undefined);
  }

  private select(choice?: typeof this.choice): void {
    this.choice = choice;
    this.moves.offerPromotions([]);
    this.draw();
  }

  private draw(): void {
    const { shown, ready, playingOut, computer, facing } = this.game;
    if (this.choice?.fen !== shown?.fen || shown?.turn === computer) this.choice = undefined;
    const { headline, detail, rule = "" } = this.verdict();
    say(this.part(".headline"), headline);
    say(this.part(".detail"), detail);
    say(this.part(".rule"), rule);
    say(this.part(".line"), shown?.notation ?? "");
    say(this.part(".play-out"), playingOut ? "Pause" : "Play it out");
    const [hasMoves, hasPast] = [Boolean(ready?.moves.length), Boolean(ready?.line.moves.length)];
    const usable = { ".play-out": playingOut || hasMoves, ".best": hasMoves, ".back": hasPast, ".restart": hasPast };
    for (const [name, isUsable] of Object.entries(usable)) enable(findButton(name, this.root), isUsable);
    find(`.sides [value=${computer ? other(computer) : "both"}]`, HTMLInputElement, this.root).checked = true;
    this.moves.draw(this.game.solved);
    this.part(".board").classList.toggle("stale", !shown);
    if (!shown) return;
    // A selected piece's targets carry their own distances, which would clash with the underlay's.
    const underlay = this.selected ? undefined : this.underlay?.(shown);
    this.board.draw(shown, facing, (square) => this.marksOn(shown, square, underlay?.(square)));
  }

  private verdict(): Verdict {
    const { game } = this;
    if (game.solved) return verdict(game.solved);
    const detail = game.shown ? toMove(game.shown) : "";
    if (game.isWorking) return { headline: "Solving…", detail };
    return { headline: "Not solved", detail: detail && `${detail} Press Open to solve it.` };
  }

  private marksOn({ men, turn, check, last }: Setup, square: string, underlay?: Mark): Mark[] {
    const marks: Mark[] = [];
    if (underlay) marks.push(underlay);
    else if (last.includes(square)) marks.push({ className: "last" });
    const piece = men[square];
    if (check && piece && isKing(piece) && colourOf(piece) === turn)
      marks.push({ className: "check", meaning: "in check" });
    if (square === this.selected) marks.push({ className: "selected", meaning: "selected" });
    const move = this.game.solved?.moves.find(({ from, to }) => from === this.selected && to === square);
    if (!move) return marks;
    const className = `target ${winner(move.worth, turn) ?? "nobody"}-wins`;
    return [
      ...marks,
      { className, label: label(move.worth, turn), meaning: `${move.san}: ${outlook(move.worth, turn)}` },
    ];
  }
}
