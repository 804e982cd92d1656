import { Game, upTo, type WithLine } from "../chess/game";
import { other } from "../chess/pieces";
import { result } from "../chess/verdict";
import type { Colour, Line, Position, Result, Setup } from "../solver/protocol";
import type { Tables } from "./tables";

/** An answer that comes sooner is drawn together with its position, so that nothing blinks. */
const PREVIEW_MILLIS = 120;
const RESULTS: Result[] = ["loss", "draw", "win"];

/** Where in the line a practice begins. */
export interface Exercise {
  ply: number;
  /** That position, as a link gives it. */
  link: string;
  /** Until a side is chosen, the pupil gets the side to move, or the other if that one loses. */
  isSideOpen: boolean;
}

/** A game that the engine answers, which may take a while, and that can be played as an exercise. */
export class EngineGame extends Game {
  /** A position that has been read, and is on the board until its answer arrives. */
  protected unsolved: WithLine<Setup> | undefined;
  /** While there is one, no value is shown. */
  exercise: Exercise | undefined;

  constructor(readonly tables: Tables) {
    super();
  }

  override get shown(): WithLine<Setup> | undefined {
    return this.unsolved ?? this.position;
  }

  /** The side that a person plays against the computer. */
  get side(): Colour | null {
    return this.computer && other(this.computer);
  }

  /** The answer to the position that the exercise began with. */
  get task(): Position | undefined {
    const { solved, exercise } = this;
    return solved && exercise && this.tables.known(upTo(solved.line, exercise.ply));
  }

  /** The result that the pupil's last move threw away, until the game goes on. */
  get thrown(): Result | undefined {
    const { solved, exercise } = this;
    if (!exercise || solved?.turn !== this.computer || solved.line.moves.length <= exercise.ply) return undefined;
    const [before, after] = [this.tables.known(upTo(solved.line, -1)), solved].map((it) => this.pupilsResult(it));
    return before && after && RESULTS.indexOf(after) < RESULTS.indexOf(before) ? before : undefined;
  }

  /** Whether the game is held up by work that failed or was cancelled. */
  get hasFailed(): boolean {
    return !this.isWorking && (!this.solved || this.isStalled);
  }

  /** Whether a proof has left some moves of a proved position open. */
  get hasOpenMoves(): boolean {
    const { solved } = this;
    return !this.exercise && !solved?.unproved && (solved?.moves.some(({ worth }) => !result(worth)) ?? false);
  }

  protected override get firstPly(): number {
    return this.exercise?.ply ?? 0;
  }

  protected override get isComputersMove(): boolean {
    return super.isComputersMove && !this.thrown;
  }

  pupilsResult(position: Position | undefined): Result | undefined {
    const own = result(position?.worth);
    return own && position?.turn === this.computer ? RESULTS[2 - RESULTS.indexOf(own)] : own;
  }

  override takeSide(side: Colour | null): void {
    this.exercise &&= { ...this.exercise, isSideOpen: false };
    super.takeSide(side);
  }

  proveMoves(): void {
    const line = this.ready?.line;
    if (line) void this.goTo(line, () => this.tables.position(line, "all_moves"));
  }

  override async goTo(line: Line, lookUp?: () => Promise<Position>): Promise<void> {
    const timer = setTimeout(() => void this.preview(line), PREVIEW_MILLIS);
    await super.goTo(line, lookUp);
    clearTimeout(timer);
    const { ready, hasOpenMoves, isComputersMove } = this;
    if (!lookUp && ready?.line === line && hasOpenMoves && !isComputersMove) void this.glance(line);
  }

  /** Makes an exercise of `setup`. */
  protected begin({ line, link, turn }: WithLine<Setup>, side?: Colour | null): void {
    this.exercise = { ply: line.moves.length, link, isSideOpen: !side };
    this.facing = side ?? turn;
    this.computer = other(this.facing);
    this.playingOut = false;
  }

  protected async lookUp(line: Line): Promise<Position> {
    const { exercise, job } = this;
    // A move is judged by the position before it.
    const plies = exercise ? [exercise.ply, Math.max(line.moves.length - 1, exercise.ply)] : [];
    for (const ply of plies) {
      const earlier = await this.tables.position(upTo(line, ply));
      if (job !== this.job) return earlier;
    }
    return this.tables.position(line);
  }

  /** The draw that was proved first need not be the one that tests the opponent. */
  protected override advance(position: WithLine<Position>): void {
    const { line, worth } = position;
    if (worth?.source !== "proof" || worth.category !== "draw") return super.advance(position);
    void this.request(
      () => this.tables.position(line, "play"),
      (answer) => super.advance({ ...answer, line }),
      line,
    );
  }

  protected override arrive(position: WithLine<Position>): void {
    this.unsolved = undefined;
    super.arrive(position);
    if (!this.exercise?.isSideOpen) return;
    const isLost = position.line.moves.length === this.exercise.ply && result(position.worth) === "loss";
    this.takeSide(isLost && !position.end ? other(position.turn) : this.side);
  }

  private async preview(line: Line): Promise<void> {
    // The solver reports whatever is wrong with the line.
    const setup = await this.tables.read(line).catch(() => undefined);
    if (!setup || this.job?.line !== line || this.shown?.line === line) return;
    this.unsolved = setup;
    this.changed();
  }

  /** Proves the moves that are quick to prove, while the game may go on. If that fails they stay open. */
  private async glance(line: Line): Promise<void> {
    const position = await this.tables.position(line, "glance").catch(() => undefined);
    if (!position || this.ready?.line !== line) return;
    this.position = { ...position, line };
    this.changed();
  }
}
