import { findElement, findSelect } from "../dom";
import type { Heat, Position } from "../solver/protocol";
import type { Solver } from "../solver/solver";
import { capitalised, movesToMate, pliesToMate, outlook, winner } from "../words";
import type { Mark } from "./board";
import type { GameView } from "./game-view";
import { pieceName } from "./pieces";

/** Colours each square by the distance to mate if one chosen man stood there. */
export class HeatMap {
  private readonly select = findSelect("#heat-man");
  private position: Position | undefined;

  constructor(
    private readonly solver: Solver,
    private readonly view: GameView,
    private readonly onError: (error: unknown) => void,
  ) {
    this.select.onchange = () => this.draw();
  }

  /** Moves on to `position`, staying with the chosen man wherever it went. */
  follow(position: Position): void {
    const square = this.position && squareNow(this.select.value, this.position, position);
    this.position = position;
    const men = Object.entries(position.men).map(
      ([at, piece]) => new Option(`${capitalised(pieceName(piece))} on ${at}`, at),
    );
    this.select.replaceChildren(new Option("Off", ""), ...men);
    this.select.value = square ?? "";
    this.draw();
  }

  private draw(): void {
    const { position } = this;
    const square = this.select.value;
    findElement("#heat-legend").hidden = !square;
    if (!position || !square) return this.view.setUnderlay(null);
    this.solver.ask("heat", { fen: position.fen, square }).then((heat) => {
      if (position === this.position && square === this.select.value) this.view.setUnderlay(marks(heat, position));
    }, this.onError);
  }
}

function squareNow(square: string, before: Position, after: Position): string | undefined {
  const piece = before.men[square];
  if (!piece) return undefined;
  if (after.men[square] === piece) return square;
  return Object.keys(after.men).find((at) => after.men[at] === piece && before.men[at] !== piece);
}

function marks(heat: Heat, { turn }: Position): (square: string) => Mark {
  const distances = Object.values(heat).flatMap((value) => (value.category === "draw" ? [] : pliesToMate(value)));
  const [nearest, farthest] = [Math.min(...distances), Math.max(...distances)];
  return (square) => {
    const value = heat[square];
    if (!value) return { className: "heat illegal" };
    const side = winner(value, turn);
    const meaning = outlook(value, turn);
    if (!side) return { className: "heat drawn", label: "=", meaning };
    const label = `${side === "black" ? "−" : ""}${movesToMate(pliesToMate(value))}`;
    return {
      className: `heat ${side}-wins`,
      label,
      meaning,
      strength: (farthest - pliesToMate(value) + 1) / (farthest - nearest + 1),
    };
  };
}
