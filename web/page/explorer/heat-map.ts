import type { Mark } from "../chess/board";
import { pieceName } from "../chess/pieces";
import { label, outlook, pliesToMate, winner } from "../chess/verdict";
import { findElement, findSelect, say } from "../dom";
import type { Colour, Heat, Position, Setup } from "../solver/protocol";
import { capitalised } from "../words";
import type { Exploration } from "./state";
import { isWhole } from "./tables";

/** Colours each square by the distance to mate if one chosen man stood there. */
export class HeatMap {
  private readonly select = findSelect("#heat-man");
  /** The position whose men the list offers. */
  private position: Position | undefined;
  private result: { position: Position; square: string; markOn: (square: string) => Mark } | undefined;

  constructor(private readonly state: Exploration) {
    this.select.onchange = () => void this.ask();
    state.addEventListener("change", () => this.draw());
  }

  /** None unless the result at hand is of that position and of the chosen man. */
  marksOn(shown: Setup, square: string): Mark[] {
    const { result } = this;
    if (!result || result.position !== shown || result.square !== this.select.value) return [];
    return [result.markOn(square)];
  }

  private draw(): void {
    const { position, shown, solved, exercise } = this.state;
    if (exercise || (position && !isWhole(position))) this.select.value = "";
    if (position && position !== this.position) this.follow(position);
    findElement("#explorer-game .under-board").hidden = !solved || !isWhole(solved) || exercise !== undefined;
    const square = this.select.value;
    const piece = shown?.men[square];
    findElement("#heat-legend").hidden = !piece;
    if (!piece) return;
    const subject = `With ${capitalised(shown.turn)} to move and the ${pieceName(piece)} on each square:`;
    say(findElement("#heat-subject"), subject);
  }

  /** Moves on to `position`, staying with the chosen man wherever it went. */
  private follow(position: Position): void {
    const square = this.position && squareNow(this.select.value, this.position, position);
    this.position = position;
    const men = Object.entries(position.men).map(
      ([at, piece]) => new Option(`${capitalised(pieceName(piece))} on ${at}`, at),
    );
    this.select.replaceChildren(new Option("Off", ""), ...men);
    this.select.value = square ?? "";
    if (square) void this.ask();
  }

  private async ask(): Promise<void> {
    const { position, state } = this;
    const square = this.select.value;
    try {
      if (position && square) {
        const heat = await state.tables.heat(position.fen, square);
        this.result = { position, square, markOn: marks(heat, position.turn) };
      }
      state.changed();
    } catch (error) {
      if (position !== state.ready) return;
      this.select.value = "";
      state.complain(error);
    }
  }
}

function squareNow(square: string, before: Position, after: Position): string | undefined {
  const piece = before.men[square];
  if (!piece) return undefined;
  if (after.men[square] === piece) return square;
  return Object.keys(after.men).find((at) => after.men[at] === piece && before.men[at] !== piece);
}

function marks(heat: Heat, turn: Colour): (square: string) => Mark {
  const distances = Object.values(heat).flatMap((value) => (value.category === "draw" ? [] : pliesToMate(value)));
  const [nearest, farthest] = [Math.min(...distances), Math.max(...distances)];
  return (square) => {
    const worth = heat[square];
    if (!worth) return { className: "heat illegal" };
    const side = winner(worth, turn);
    return {
      className: `heat ${side ?? "nobody"}-wins`,
      label: label(worth, turn),
      meaning: `${outlook(worth, turn)}, with ${capitalised(turn)} to move`,
      strength: side ? (farthest - pliesToMate(worth) + 1) / (farthest - nearest + 1) : undefined,
    };
  };
}
