import { chosen, element, enable, find, findButton, findElement, findSelect, offerNumbers, say } from "../dom";
import { isChomp } from "../frame";
import type { Bite, Chomp as Answer } from "../solver/protocol";
import type { Solver } from "../solver/solver";
import { capitalised, describe, plural } from "../words";
import { Bar } from "./bar";
import { FIRST_MATCH, hashOf, isComputer, isSafe, LARGEST, type Match, matchIn, turnsOf } from "./match";
import { place, reason } from "./reasons";

const PAUSE_MILLIS = 700;

/** A game of Chomp against the engine or a friend. All of it is drawn from the match, which the address keeps. */
export class Chomp {
  private readonly rows = findSelect("#chomp-rows");
  private readonly columns = findSelect("#chomp-columns");
  private readonly opponent = findElement("#chomp-opponent");
  private readonly first = find("#chomp-first", HTMLFieldSetElement);
  private readonly hints = find("#chomp-hints", HTMLInputElement);
  private readonly error = findElement("#chomp .error");
  private readonly bar = new Bar(findElement("#chocolate"), (bite) => {
    if (!isComputer(this.match, this.turn)) this.bite(bite);
  });
  private match = FIRST_MATCH;
  /** By the rows that are left. */
  private readonly answers = new Map<string, Answer>();

  constructor(private readonly solver: Solver) {
    offerNumbers(this.rows, 1, LARGEST.rows, 1);
    offerNumbers(this.columns, 1, LARGEST.columns, 1);
    for (const control of [this.rows, this.columns, this.opponent, this.first])
      control.onchange = () => this.readControls();
    this.hints.onchange = () => this.draw();
    findButton("#chomp-new").onclick = () => this.change({ bites: [] });
    findButton("#chomp-undo").onclick = () => this.change({ bites: this.match.bites.slice(0, this.undoTarget) });
    addEventListener("popstate", () => this.follow());
    this.follow();
  }

  /** How many bites have been made. */
  private get turn(): number {
    return turnsOf(this.match).length - 1;
  }

  /** The latest earlier turn at which a person was to bite, or less than 0. */
  private get undoTarget(): number {
    return this.turn - (isComputer(this.match, this.turn - 1) ? 2 : 1);
  }

  private name(turn: number): string {
    if (this.match.against === "friend") return `Player ${(turn % 2) + 1}`;
    return isComputer(this.match, turn) ? "The computer" : "You";
  }

  private follow(): void {
    try {
      this.show(isChomp() ? matchIn(location.hash) : this.match);
    } catch (error) {
      this.show(FIRST_MATCH);
      say(this.error, `The game in this page’s address could not be opened. ${describe(error)}`);
    }
  }

  private readControls(): void {
    this.change({
      size: [Number(this.rows.value), Number(this.columns.value)],
      against: chosen(this.opponent) as Match["against"],
      first: chosen(this.first) as Match["first"],
    });
  }

  private bite(bite: Bite): void {
    const rows = turnsOf(this.match).at(-1) ?? [];
    if (isSafe(rows, bite)) this.change({ bites: [...this.match.bites.slice(0, this.turn), bite] });
  }

  private change(change: Partial<Match>): void {
    this.show({ ...this.match, ...change });
    if (isChomp()) history.replaceState(history.state, "", hashOf(this.match));
  }

  private show(match: Match): void {
    this.match = match;
    say(this.error, "");
    this.draw();
    this.solve(match).catch((error: unknown) => say(this.error, describe(error)));
  }

  private async solve(match: Match): Promise<void> {
    const turns = turnsOf(match);
    const rows = turns.at(-1) ?? [];
    for (const each of turns) {
      if (match !== this.match) return;
      if (!this.answers.has(each.join())) this.answers.set(each.join(), await this.solver.ask("chomp", { rows: each }));
    }
    this.draw();
    // With no winning bite the computer takes a single square, and hopes.
    const reply = this.answers.get(rows.join())?.winning_bites[0] ?? [rows.length, rows.at(-1) ?? 1];
    setTimeout(() => {
      if (match === this.match && isComputer(match, this.turn) && this.turn === match.bites.length) this.bite(reply);
    }, PAUSE_MILLIS);
  }

  private draw(): void {
    const { match, turn } = this;
    const rows = turnsOf(match).at(-1) ?? [];
    const answer = this.hints.checked ? this.answers.get(rows.join()) : undefined;
    [this.rows.value, this.columns.value] = [String(match.size[0]), String(match.size[1])];
    find(`[value=${match.against}]`, HTMLInputElement, this.opponent).checked = true;
    find(`[value=${match.first}]`, HTMLInputElement, this.first).checked = true;
    this.first.disabled = match.against === "friend";
    find("#to-chomp", HTMLAnchorElement).href = match === FIRST_MATCH ? "#chomp" : hashOf(match);
    this.bar.draw({ size: match.size, rows, answer, lastBite: match.bites[turn - 1] });
    const [headline, detail] = this.verdict(rows, answer);
    say(findElement("#chomp .headline"), headline);
    say(findElement("#chomp .detail"), detail);
    findElement("#chomp-legend").hidden = !this.hints.checked;
    findElement("#chomp-story").replaceChildren(...(this.hints.checked || isOver(rows) ? this.story() : []));
    enable(findButton("#chomp-undo"), this.undoTarget >= 0);
  }

  private verdict(rows: number[], answer: Answer | undefined): [headline: string, detail: string] {
    const { match, turn } = this;
    const [mover, waiter, bite] = [this.name(turn), this.name(turn + 1), match.bites[turn - 1]];
    const later = match.bites.length - turn;
    const remarks = [
      isOver(rows) ? "Only the poison is left." : bite ? `${waiter} bit at ${place(bite)}.` : "The bar is whole.",
      answer && !isOver(rows) && hint(answer),
      later > 0 && `${plural(later, "later bite")} will come back with a larger bar.`,
    ];
    const detail = remarks.filter(Boolean).join(" ");
    if (isOver(rows)) return [waiter === "You" ? "You win" : `${waiter} wins`, detail];
    return [mover === "You" ? "Your bite" : `${mover} to bite`, detail];
  }

  /** Each bite so far whose answer is at hand, with its reason, the latest first. */
  private story(): HTMLElement[] {
    const turns = turnsOf(this.match);
    const entries = turns.slice(1).flatMap((rows, turn) => {
      const [bite, before, after] = [
        this.match.bites[turn],
        this.answers.get(turns[turn]?.join() ?? ""),
        this.answers.get(rows.join()),
      ];
      if (!bite || !after) return [];
      const better = after.winning_bites.length > 0 ? before?.winning_bites[0] : undefined;
      const text = `${this.name(turn)}: ${place(bite)}. ${reason(rows, after)}`;
      return [
        element(
          "li",
          { value: turn + 1 },
          text,
          better ? element("strong", {}, ` ${capitalised(place(better))} would have won.`) : "",
        ),
      ];
    });
    return entries.reverse();
  }
}

function isOver(rows: number[]): boolean {
  return rows.length === 1 && rows[0] === 1;
}

function hint({ winning_bites: winning }: Answer): string {
  if (winning.length === 0) return "Every bite loses to best play.";
  return `${plural(winning.length, "bite wins", "bites win")}.`;
}
