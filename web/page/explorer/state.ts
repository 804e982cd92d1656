import { type Draft, draftOf, fenOf } from "../chess/fen";
import type { WithLine } from "../chess/game";
import { other } from "../chess/pieces";
import type { Colour, Ending, Line, Position, Series, Setup } from "../solver/protocol";
import { Refusal } from "../solver/solver";
import { describe, endingName } from "../words";
import { EngineGame, type Exercise } from "./engine-game";
import { type Terms, termsIn } from "./link";
import type { Tables } from "./tables";

const FIRST_ENDING: Ending = { material: "KBNvK", board: "8x8" };

/** What an entry of the browser's history holds. */
export interface Saved extends Terms {
  line?: Line;
  draft?: Draft;
  exercise?: Exercise;
  series?: Series;
}

/**
 * The explorer's one state. Its board, controls and address are all drawn from this, and from nothing else. It also
 * dispatches `open` when the reader has put a new position on the board.
 */
export class Exploration extends EngineGame {
  /** The men placed by hand. They are kept until they are solved or the editor is cancelled. */
  draft: Draft | undefined;
  editing = false;
  /** What the reader has put in the field, until it is opened or dropped. */
  typed: string | undefined;
  /** An ending reached with the arrow keys, and not yet asked for. */
  browsed: Ending | undefined;
  /** The drills of the reader's own file. */
  series: Series | undefined;
  /** How many positions the reader has opened. */
  private opened = 0;
  /** The line that the address brought, or that stands in for it, until the terms of play change. */
  private linked: Line | undefined;
  private isStandIn = false;
  /** The ending of the latest opening, while that is under way. */
  private sought: Ending | undefined;
  /** Puts back what was there, while an opened position is still being solved. */
  private undoOpening: (() => void) | undefined;
  /** Counts what the reader asks for, each of which overtakes a text that is still being read. */
  private asked = 0;

  constructor(
    tables: Tables,
    readonly classics: Series,
  ) {
    super(tables);
  }

  override get standing(): WithLine<Setup> | undefined {
    return this.editing ? undefined : super.standing;
  }

  /** The men that the reader sees, in the editor or in the game. */
  get fen(): string | undefined {
    return this.editing && this.draft ? fenOf(this.draft) : this.shown?.fen;
  }

  /** The position that the address names. */
  get link(): string | undefined {
    return this.editing ? this.fen : this.shown && (this.exercise ?? this.shown).link;
  }

  /** What the lists of endings, files and ranks name. */
  get ending(): Ending | undefined {
    return this.browsed ?? this.sought ?? this.shown;
  }

  /** Whether the board is as the address left it. */
  get isAsLinked(): boolean {
    return !this.editing && (!this.shown || this.shown.line === this.linked);
  }

  /**
   * How many entries the explorer should have added to the browser's history: one for each opened position, and one
   * for the editor or a position still being solved, which goes again if that is cancelled.
   */
  get historyDepth(): number {
    return this.opened + Number(this.editing || this.undoOpening !== undefined);
  }

  get saved(): Saved {
    const { shown, exercise, series } = this;
    const [side, draft] = [exercise?.isSideOpen ? null : this.side, this.editing ? this.draft : undefined];
    return { line: shown?.line, draft, side, isPractice: exercise !== undefined, exercise, series };
  }

  /** Shows what an address holds. A bad position stays in the field, with its message, over the first ending. */
  async restore({ line, draft, exercise, series, ...terms }: Saved): Promise<void> {
    const asked = ++this.asked;
    this.position = this.unsolved = this.undoOpening = this.exercise = undefined;
    // Answers that are still to come no longer count.
    this.job = {};
    this.clear();
    [this.series, this.computer] = [series, null];
    if (draft) [this.draft, this.editing] = [draft, true];
    this.changed();
    const first = terms.isPractice ? this.classics.drills[0] : undefined;
    const setup = await this.readLinked(line ?? (first && { start: first.start, moves: [] }), asked);
    if (asked !== this.asked) return;
    this.isStandIn = !setup;
    if (!setup) return this.solveDeepest(FIRST_ENDING, true);
    this.agree(setup, { side: null, ...terms });
    if (exercise) this.exercise = exercise;
    await this.solve(setup, true);
  }

  /** Opens what the field shows. A link of the page's own brings its terms. */
  openField(): Promise<void> {
    if (this.typed === undefined && !this.editing) return this.retry();
    const text = this.typed ?? this.fen ?? "";
    return this.open(text, termsIn(text), true);
  }

  openDraft(): Promise<void> {
    this.typed = undefined;
    return this.openField();
  }

  openDeepest(ending: Ending): Promise<void> {
    this.asked++;
    this.clear();
    return this.solveDeepest(ending, false);
  }

  /** With `keepsGame`, the position that is on the board already stays, with the moves that led to it. */
  async open(start: string, terms: Terms, keepsGame = false): Promise<void> {
    const [asked, typed] = [++this.asked, this.typed];
    try {
      const setup = await this.tables.read({ start, moves: [] });
      if (asked !== this.asked) return;
      const typedSince = this.typed === typed ? undefined : this.typed;
      const { shown } = this;
      const isHere = keepsGame && shown !== undefined && [shown.fen, shown.link].includes(setup.link);
      this.clear();
      this.typed = typedSince;
      if (isHere && terms.isPractice !== undefined) this.agree(shown, terms);
      if (isHere && this.draft && fenOf(this.draft) === start) this.draft = undefined;
      await (isHere ? this.retry() : this.solve(setup, false, terms));
    } catch (error) {
      if (asked === this.asked) this.complain(error);
    }
  }

  /** Solves the position on the board, unless that is done or under way. */
  retry(): Promise<void> {
    const { shown, standing, isWorking } = this;
    if (!shown || (standing && isWorking)) {
      this.changed();
      return Promise.resolve();
    }
    this.moveOn();
    return this.goTo(shown.line);
  }

  /** The position on the board becomes the exercise, or the first classic if the reader has chosen none. */
  practise(isWanted: boolean): void {
    const { shown } = this;
    const [first] = this.classics.drills;
    if (isWanted === (this.exercise !== undefined)) return;
    if (this.editing) return void this.open(this.fen ?? "", { isPractice: isWanted });
    if (first && isWanted && (!shown || (this.isStandIn && this.isAsLinked)))
      return void this.open(first.start, { isPractice: true });
    if (!shown) return;
    this.agree(shown, { isPractice: isWanted, side: this.side });
    this.moveOn();
    this.linked = undefined;
    void this.goTo(shown.line);
  }

  override takeSide(side: Colour | null): void {
    if (side !== this.side) this.linked = undefined;
    super.takeSide(side);
  }

  /** With no text, the field goes back to the position. */
  type(text?: string): void {
    this.typed = text;
    if (text === undefined) this.problem = undefined;
    this.changed();
  }

  browse(ending?: Ending): void {
    this.browsed = ending;
    this.changed();
  }

  /** Opens the editor, on the men that were left there or else on those of the game. */
  edit(change: Partial<Draft> = {}): void {
    this.asked += Number(this.shown !== undefined);
    const draft = this.draft ?? draftOf(this.shown);
    this.clear();
    [this.draft, this.editing] = [{ ...draft, ...change }, true];
    this.changed();
  }

  dropDraft(): void {
    this.clear();
    this.draft = undefined;
    this.changed();
  }

  complain(error: unknown): void {
    this.problem = error;
    this.changed();
  }

  protected override arrive(position: WithLine<Position>): void {
    this.settle();
    if (!this.editing && this.draft && fenOf(this.draft) === position.line.start) this.draft = undefined;
    super.arrive(position);
  }

  protected override fail(error: unknown): void {
    if (!this.sought) return super.fail(error);
    if (this.draft && fenOf(this.draft) === this.unsolved?.line.start) this.editing = true;
    this.withdraw();
    this.sought = undefined;
    this.problem = error;
  }

  protected override moveOn(): void {
    if (this.problem instanceof Refusal) this.typed = undefined;
    this.settle();
    super.moveOn();
  }

  /** The opened position is there to stay. */
  private settle(): void {
    if (this.undoOpening) this.opened++;
    this.undoOpening = this.sought = undefined;
  }

  private withdraw(): void {
    this.undoOpening?.();
    this.undoOpening = undefined;
  }

  /** Sets who plays what from `setup` on. A term that is not given stays as it is. */
  private agree(setup: WithLine<Setup>, { side, isPractice = this.exercise !== undefined }: Terms): void {
    if (isPractice) return this.begin(setup, side);
    // The opponent of an exercise does not stay to play on.
    const own = this.exercise ? null : side;
    this.exercise = undefined;
    if (own !== undefined) this.computer = own && other(own);
    this.facing = own ?? this.facing;
  }

  /** Puts away all that belonged to the last thing the reader did. */
  private clear(): void {
    this.typed = this.browsed = this.problem = undefined;
    this.editing = this.playingOut = false;
  }

  private async readLinked(line: Line | undefined, asked: number): Promise<WithLine<Setup> | undefined> {
    if (!line) return undefined;
    try {
      return await this.tables.read(line);
    } catch (error) {
      if (asked !== this.asked) return undefined;
      this.typed = line.start;
      this.problem = new Refusal(`The position in this page’s address could not be opened: ${describe(error)}`);
      return undefined;
    }
  }

  private solveDeepest(ending: Ending, isLinked: boolean): Promise<void> {
    this.seek(ending);
    this.withdraw();
    return this.request(
      () => this.tables.deepest(ending),
      (setup) => void this.solve(setup, isLinked),
    );
  }

  private solve(setup: WithLine<Setup>, isLinked: boolean, terms: Terms = {}): Promise<void> {
    this.seek(setup);
    if (isLinked) {
      this.linked = setup.line;
    } else {
      const { unsolved, exercise, computer, facing } = this;
      this.undoOpening ??= () => Object.assign(this, { unsolved, exercise, computer, facing });
      this.agree(setup, terms);
    }
    this.unsolved = setup;
    const solving = this.goTo(setup.line);
    if (!isLinked) this.dispatchEvent(new Event("open"));
    return solving;
  }

  /** Notes the ending that the reader now waits for, and stops the work on any other. */
  private seek(ending: Ending): void {
    const atWork = this.sought ?? this.shown;
    this.sought = ending;
    if (!atWork || endingName(atWork) !== endingName(ending)) this.tables.cancel();
    this.tables.solver.shed();
  }
}
