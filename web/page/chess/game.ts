import type { Colour, Line, Move, Position, Setup } from "../solver/protocol";
import { other } from "./pieces";
import { bestMove } from "./verdict";

/** Long enough for a class, or for the player alone, to see each move land. */
const PAUSE_MILLIS = { playingOut: 650, replying: 400 };

/** An answer, with the line that it answers for. */
export type WithLine<T> = T & { line: Line };

/** A line of play, with the computer moving for whichever side it is given. Dispatches `change`. */
export abstract class Game extends EventTarget {
  position: WithLine<Position> | undefined;
  playingOut = false;
  computer: Colour | null = null;
  /** The side at the foot of the board. */
  facing: Colour = "white";
  problem: unknown;
  /** The one request whose answer still counts, and the line that it is about. */
  protected job: { line?: Line } | undefined;
  /** The computer would make the same failing request again, so it waits for a person. */
  protected isStalled = false;
  private timer: number | undefined;

  /** What is on the board. */
  get shown(): WithLine<Setup> | undefined {
    return this.position;
  }

  /** The position on the board, once it is solved. */
  get solved(): WithLine<Position> | undefined {
    return this.shown === this.position ? this.position : undefined;
  }

  /** The position on the board, solved or not, unless another is on its way. */
  get standing(): WithLine<Setup> | undefined {
    return !this.job || this.job.line === this.shown?.line ? this.shown : undefined;
  }

  /** The position, if it is solved and nothing is awaited. */
  get ready(): WithLine<Position> | undefined {
    return this.job || !this.standing ? undefined : this.solved;
  }

  get isWorking(): boolean {
    return this.job !== undefined;
  }

  /** Whether a person may choose the next move. */
  get isYourMove(): boolean {
    return this.standing !== undefined && this.standing.turn !== this.computer;
  }

  get hasPast(): boolean {
    return (this.standing?.line.moves.length ?? 0) > this.firstPly;
  }

  /** How many moves of the line cannot be taken back. */
  protected get firstPly(): number {
    return 0;
  }

  protected get isComputersMove(): boolean {
    return this.playingOut || this.ready?.turn === this.computer;
  }

  play(move: Move): void {
    if (this.isYourMove) this.rewrite((line) => withMove(line, move));
  }

  playBest(): void {
    if (!this.ready) return;
    this.moveOn();
    this.advance(this.ready);
  }

  playOut(): void {
    this.playingOut = true;
    this.playBest();
  }

  pause(): void {
    this.playingOut = false;
    this.changed();
  }

  /** Takes back a move, and the computer's answer with it. */
  stepBack(): void {
    this.takeBack(this.standing && other(this.standing.turn) === this.computer ? 2 : 1);
  }

  restart(): void {
    this.takeBack(Infinity);
  }

  takeSide(side: Colour | null): void {
    this.computer = side && other(side);
    this.facing = side ?? this.facing;
    this.changed();
  }

  turnBoard(): void {
    this.facing = other(this.facing);
    this.changed();
  }

  goTo(line: Line, lookUp = () => this.lookUp(line)): Promise<void> {
    this.isStalled = false;
    return this.request(lookUp, (position) => this.arrive({ ...position, line }), line);
  }

  /** Has everything drawn again. Whether the computer moves follows from the state alone, so it is never left stuck. */
  changed(): void {
    const { ready } = this;
    if (ready && bestMove(ready) && this.isComputersMove && !this.isStalled) {
      const pause = this.playingOut ? PAUSE_MILLIS.playingOut : PAUSE_MILLIS.replying;
      this.timer ??= window.setTimeout(() => this.advance(ready), pause);
    } else {
      clearTimeout(this.timer);
      this.timer = undefined;
    }
    this.dispatchEvent(new Event("change"));
  }

  protected abstract lookUp(line: Line): Promise<Position>;

  /** Plays the best move. */
  protected advance(position: WithLine<Position>): void {
    const best = bestMove(position);
    if (best) void this.goTo(withMove(position.line, best));
  }

  /** Does `work` in place of any earlier request. Its answer is used only if no later one has been made. */
  protected async request<T>(work: () => Promise<T>, use: (answer: T) => void, line?: Line): Promise<void> {
    const job = (this.job = { line });
    this.changed();
    try {
      const answer = await work();
      if (job !== this.job) return;
      this.job = undefined;
      use(answer);
    } catch (error) {
      if (job !== this.job) return;
      this.job = undefined;
      this.fail(error);
    }
    this.changed();
  }

  protected arrive(position: WithLine<Position>): void {
    this.position = position;
    // Best play in a drawn position would go round until a draw can be claimed.
    if (!bestMove(position) || (position.occurrences > 1 && position.worth?.category === "draw"))
      this.playingOut = false;
  }

  protected fail(error: unknown): void {
    this.problem = error;
    this.playingOut = false;
    this.isStalled = true;
  }

  /** A person has gone on with the game. */
  protected moveOn(): void {
    this.problem = undefined;
  }

  private takeBack(count: number): void {
    this.playingOut = false;
    this.rewrite((line) => upTo(line, Math.max(line.moves.length - count, this.firstPly)));
  }

  /** Changes the line as a person has asked, unless another position is on its way. */
  private rewrite(change: (line: Line) => Line): void {
    const line = this.standing?.line;
    if (!line) return;
    this.moveOn();
    void this.goTo(change(line));
  }
}

function withMove({ start, moves }: Line, move: Move): Line {
  return { start, moves: [...moves, move.uci] };
}

/** The line as far as so many moves. A negative number counts from its end. */
export function upTo({ start, moves }: Line, ply: number): Line {
  return { start, moves: moves.slice(0, ply) };
}
