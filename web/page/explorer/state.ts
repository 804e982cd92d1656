import { fenOf } from "../chess/fen";
import { Game, type WithLine } from "../chess/game";
import type { Diagram, Ending, Line, Position, Setup } from "../solver/protocol";
import { Refusal } from "../solver/solver";
import { describe, endingName } from "../words";
import type { Tables } from "./tables";

const FIRST_ENDING: Ending = { material: "KBNvK", board: "8x8" };

/** What an entry of the browser's history holds. */
export interface Saved {
  line?: Line;
  draft?: Diagram;
}

/** The explorer's one state. Its board, controls and address are all drawn from this, and from nothing else. */
export class Exploration extends Game {
  /** A position that has been read, and is on the board until its answer arrives. */
  private unsolved: WithLine<Setup> | undefined;
  /** The men placed by hand. They are kept until they are solved or the editor is cancelled. */
  draft: Diagram | undefined;
  editing = false;
  /** What the reader has put in the field, until it is opened or dropped. */
  typed: string | undefined;
  /** An ending reached with the arrow keys, and not yet asked for. */
  browsed: Ending | undefined;
  /** How many positions the reader has opened. */
  private opened = 0;
  /** The line that the address brought, or that stands in for it. */
  private linked: Line | undefined;
  /** The ending of the latest opening, while that is under way. */
  private sought: Ending | undefined;
  /** Counts the endings and addresses asked for, each of which overtakes a text that is still being read. */
  private asked = 0;

  constructor(readonly tables: Tables) {
    super((line) => tables.position(line));
  }

  override get shown(): WithLine<Setup> | undefined {
    return this.unsolved ?? this.position;
  }

  override get ready(): WithLine<Position> | undefined {
    return this.editing ? undefined : super.ready;
  }

  /** The men that the reader sees, in the editor or in the game. */
  get fen(): string | undefined {
    return this.editing && this.draft ? fenOf(this.draft) : this.shown?.fen;
  }

  /** What the lists of endings, files and ranks name. */
  get ending(): Ending | undefined {
    return this.browsed ?? this.sought ?? this.shown;
  }

  get isOpening(): boolean {
    return this.sought !== undefined;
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
    return this.opened + Number(this.editing || (this.unsolved !== undefined && !this.isAsLinked));
  }

  get saved(): Saved {
    return { line: this.shown?.line, draft: this.editing ? this.draft : undefined };
  }

  /** Shows what an address holds. A bad position stays in the field, with its message, over the first ending. */
  async restore({ line, draft }: Saved): Promise<void> {
    const asked = ++this.asked;
    this.position = this.unsolved = undefined;
    // Answers that are still to come no longer count.
    this.job = {};
    this.clear();
    if (draft) [this.draft, this.editing] = [draft, true];
    this.changed();
    const setup = await this.readLinked(line, asked);
    if (asked === this.asked) await (setup ? this.solve(setup, true) : this.solveDeepest(FIRST_ENDING, true));
  }

  /** Opens what the field shows. */
  openField(): Promise<void> {
    if (this.typed === undefined && this.unsolved && !this.editing) return this.retry(this.unsolved);
    return this.open(this.typed ?? this.fen ?? "");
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
  edit(change: Partial<Diagram> = {}): void {
    const { width = 8, height = 8, men = {}, turn = "white" } = this.draft ?? this.shown ?? {};
    this.clear();
    [this.draft, this.editing] = [{ width, height, men, turn, ...change }, true];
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
    if (this.unsolved && position.line !== this.linked) this.opened++;
    if (!this.editing && this.draft && fenOf(this.draft) === position.line.start) this.draft = undefined;
    this.unsolved = this.sought = undefined;
    super.arrive(position);
  }

  protected override fail(error: unknown): void {
    const wasOpening = this.isOpening;
    if (this.draft && fenOf(this.draft) === this.unsolved?.line.start) this.editing = true;
    if (this.position) this.unsolved = undefined;
    this.sought = undefined;
    if (wasOpening) this.problem = error;
    else super.fail(error);
  }

  protected override moveOn(): void {
    if (this.problem instanceof Refusal) this.typed = undefined;
    super.moveOn();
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

  private async open(start: string): Promise<void> {
    const { asked, typed } = this;
    try {
      const setup = await this.tables.read({ start, moves: [] });
      if (asked !== this.asked) return;
      const typedSince = this.typed === typed ? undefined : this.typed;
      this.clear();
      this.typed = typedSince;
      await this.solve(setup, false);
    } catch (error) {
      if (asked !== this.asked) return;
      this.complain(error);
    }
  }

  private retry(setup: WithLine<Setup>): Promise<void> {
    this.clear();
    return this.solve(setup, setup.line === this.linked);
  }

  private solveDeepest(ending: Ending, isLinked: boolean): Promise<void> {
    this.seek(ending);
    if (this.position) this.unsolved = undefined;
    return this.request(
      () => this.tables.deepest(ending),
      (setup) => void this.solve(setup, isLinked),
    );
  }

  private solve(setup: WithLine<Setup>, isLinked: boolean): Promise<void> {
    this.seek(setup);
    if (isLinked) this.linked = setup.line;
    // Opening the position that is already there makes no new entry in the history.
    const isHere = !this.unsolved && setup.fen === this.position?.fen;
    if (!isHere) this.unsolved = setup;
    return this.goTo(setup.line);
  }

  /** Notes the ending that the reader now waits for, and stops the solve of any other. */
  private seek(ending: Ending): void {
    const isSame = this.sought !== undefined && endingName(this.sought) === endingName(ending);
    this.sought = ending;
    if (this.tables.isAtWork && !isSame) this.tables.cancel();
  }
}
