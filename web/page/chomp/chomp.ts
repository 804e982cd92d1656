import { chosen, enable, find, findButton, findElement, findSelect, offerNumbers } from "../dom";
import type { Bite } from "../solver/protocol";
import type { Solver } from "../solver/solver";
import { describe, plural } from "../words";
import { afterBite, Bar, isSafe } from "./bar";

const PAUSE_MILLIS = 700;
const LARGEST = { rows: 10, columns: 14 };

interface Turn {
  rows: number[];
  /** The bite that led here. */
  bite?: Bite;
  /** Unknown until the engine has answered. */
  winning?: Bite[];
}

/** A game of Chomp against the engine or a friend. */
export class Chomp {
  private readonly rows = findSelect("#chomp-rows");
  private readonly columns = findSelect("#chomp-columns");
  private readonly opponent = findElement("#chomp-opponent");
  private readonly first = find("#chomp-first", HTMLFieldSetElement);
  private readonly hints = find("#chomp-hints", HTMLInputElement);
  private readonly bar = new Bar(findElement("#chocolate"), (bite) => {
    if (!this.isComputer(this.turns.length - 1)) this.bite(bite);
  });
  private turns: Turn[] = [];

  constructor(private readonly solver: Solver) {
    offerNumbers(this.rows, 1, LARGEST.rows, 4);
    offerNumbers(this.columns, 1, LARGEST.columns, 7);
    for (const control of [this.rows, this.columns, this.opponent, this.first]) control.onchange = () => this.newGame();
    this.hints.onchange = () => this.draw();
    findButton("#chomp-new").onclick = () => this.newGame();
    findButton("#chomp-undo").onclick = () => this.undo();
    this.newGame();
  }

  private get size(): [number, number] {
    return [Number(this.rows.value), Number(this.columns.value)];
  }

  private get againstComputer(): boolean {
    return chosen(this.opponent) === "computer";
  }

  private isComputer(turn: number): boolean {
    return this.againstComputer && turn % 2 === (chosen(this.first) === "computer" ? 0 : 1);
  }

  private name(turn: number): string {
    if (!this.againstComputer) return `Player ${(turn % 2) + 1}`;
    return this.isComputer(turn) ? "The computer" : "You";
  }

  /** The latest earlier turn at which a person was to bite, or -1. */
  private get undoTarget(): number {
    return this.turns.slice(0, -1).findLastIndex((_, turn) => !this.isComputer(turn));
  }

  private newGame(): void {
    const [rows, columns] = this.size;
    this.first.disabled = !this.againstComputer;
    this.turns = [];
    void this.enter({ rows: Array<number>(rows).fill(columns) });
  }

  private bite(bite: Bite): void {
    const rows = this.turns.at(-1)?.rows ?? [];
    if (isSafe(rows, bite)) void this.enter({ rows: afterBite(rows, bite), bite });
  }

  private undo(): void {
    const [turn] = this.turns.splice(this.undoTarget);
    if (turn) void this.enter(turn);
  }

  private async enter(turn: Turn): Promise<void> {
    this.turns.push(turn);
    findElement("#chomp .error").replaceChildren();
    this.draw();
    try {
      turn.winning ??= (await this.solver.ask("chomp", { rows: turn.rows })).winning_bites;
    } catch (error) {
      findElement("#chomp .error").textContent = describe(error);
      return;
    }
    this.draw();
    // With no winning bite the computer takes a single square, and hopes.
    const reply = turn.winning[0] ?? [turn.rows.length, turn.rows.at(-1) ?? 1];
    setTimeout(() => {
      if (turn === this.turns.at(-1) && this.isComputer(this.turns.length - 1)) this.bite(reply);
    }, PAUSE_MILLIS);
  }

  private draw(): void {
    const number = this.turns.length - 1;
    const turn = this.turns[number];
    if (!turn) return;
    const starred = this.hints.checked ? turn.winning : undefined;
    this.bar.draw({ size: this.size, rows: turn.rows, starred: starred ?? [], lastBite: turn.bite });
    const [headline, detail] = this.verdict(turn, number);
    findElement("#chomp .headline").textContent = headline;
    findElement("#chomp .detail").textContent = detail;
    enable(findButton("#chomp-undo"), this.undoTarget >= 0);
  }

  private verdict({ rows, bite, winning }: Turn, number: number): [headline: string, detail: string] {
    const [mover, waiter] = [this.name(number), this.name(number + 1)];
    if (rows.length === 1 && rows[0] === 1)
      return [waiter === "You" ? "You win" : `${waiter} wins`, "Only the poison is left."];
    const last = bite ? `${waiter} bit at row ${bite[0]}, column ${bite[1]}.` : "The bar is whole.";
    const detail = this.hints.checked && winning ? `${last} ${hint(winning)}` : last;
    return [mover === "You" ? "Your bite" : `${mover} to bite`, detail];
  }
}

function hint(winning: Bite[]): string {
  if (winning.length === 0) return "Every bite loses to best play.";
  return `${plural(winning.length, "bite wins", "bites win")}.`;
}
