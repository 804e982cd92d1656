import type { Colour, Line, Move, Position, Setup } from "../solver/protocol";
import { other } from "./pieces";

/** Long enough for a class to see each move land. */
const PAUSE_MILLIS = 650;

/** An answer, with the line that it answers for. */
export type WithLine<T> = T & { line: Line };

/** A line of play, with the computer moving for whichever side it is given. Dispatches `change`. */
export class Game extends EventTarget {
  position: WithLine<Position> | undefined;
  playingOut = false;
  computer: Colour | null = null;
  /** The side at the foot of the board. */
  facing: Colour = "white";
  problem: unknown;
  /** The one request whose answer still counts. */
  protected job: object | undefined;
  private timer: number | undefined;

  constructor(private readonly lookUp: (line: Line) => Promise<Position>) {
    super();
  }

  /** What is on the board. */
  get shown(): WithLine<Setup> | undefined {
    return this.position;
  }

  /** The position on the board, once it is solved. */
  get solved(): WithLine<Position> | undefined {
    return this.shown === this.position ? this.position : undefined;
  }

  /** The position, if a move can be made from it now. */
  get ready(): WithLine<Position> | undefined {
    return this.job ? undefined : this.solved;
  }

  get isWorking(): boolean {
    return this.job !== undefined;
  }

  /** Whether a person may choose the next move. */
  get isYourMove(): boolean {
    return this.ready !== undefined && this.ready.turn !== this.computer;
  }

  play(move: Move): void {
    if (this.isYourMove) this.rewrite((line) => withMove(line, move));
  }

  playBest(): void {
    const best = this.ready?.moves[0];
    if (best) this.rewrite((line) => withMove(line, best));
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
    const count = this.ready && other(this.ready.turn) === this.computer ? 2 : 1;
    this.playingOut = false;
    this.rewrite(({ start, moves }) => ({ start, moves: moves.slice(0, -count) }));
  }

  restart(): void {
    this.playingOut = false;
    this.rewrite(({ start }) => ({ start, moves: [] }));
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

  goTo(line: Line): Promise<void> {
    return this.request(
      () => this.lookUp(line),
      (position) => this.arrive({ ...position, line }),
    );
  }

  /** Does `work` in place of any earlier request. Its answer is used only if no later one has been made. */
  protected async request<T>(work: () => Promise<T>, use: (answer: T) => void): Promise<void> {
    const job = (this.job = {});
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
    if (position.moves.length === 0 || (position.occurrences > 1 && position.worth.category === "draw"))
      this.playingOut = false;
  }

  protected fail(error: unknown): void {
    this.problem = error;
    this.playingOut = false;
    // The computer would make the same failing request again, so it leaves the game.
    if (this.position?.turn === this.computer) this.computer = null;
  }

  /** A person has gone on with the game. */
  protected moveOn(): void {
    this.problem = undefined;
  }

  /** Has everything drawn again. Whether the computer moves follows from the state alone, so it is never left stuck. */
  changed(): void {
    const { ready } = this;
    const best = ready && (this.playingOut || ready.turn === this.computer) ? ready.moves[0] : undefined;
    if (ready && best) {
      this.timer ??= window.setTimeout(() => void this.goTo(withMove(ready.line, best)), PAUSE_MILLIS);
    } else {
      clearTimeout(this.timer);
      this.timer = undefined;
    }
    this.dispatchEvent(new Event("change"));
  }

  /** Changes the line as a person has asked, unless an answer is still awaited. */
  private rewrite(change: (line: Line) => Line): void {
    const line = this.ready?.line;
    if (!line) return;
    this.moveOn();
    void this.goTo(change(line));
  }
}

function withMove({ start, moves }: Line, move: Move): Line {
  return { start, moves: [...moves, move.uci] };
}
