import type { Colour, Move, Position } from "../solver/protocol";

/** Long enough for a class to see each move land. */
const PAUSE_MILLIS = 650;

export interface Step {
  position: Position;
  /** The move that led here. */
  move?: Move;
}

/** A line of play from one position, with the computer moving for whichever sides it is given. Dispatches `change`. */
export class Game extends EventTarget {
  steps: Step[] = [];
  playingOut = false;
  private computer: Colour | null = null;
  /** Counted so that an answer or a pause is dropped once a later action overtakes it. */
  private actions = 0;

  constructor(
    private readonly lookUp: (fen: string) => Promise<Position>,
    private readonly onError: (error: unknown) => void,
  ) {
    super();
  }

  get current(): Step | undefined {
    return this.steps.at(-1);
  }

  open(position: Position): void {
    this.steps = [{ position }];
    this.playingOut = false;
    this.advance();
  }

  play(move: Move): void {
    const ticket = ++this.actions;
    this.lookUp(move.fen).then(
      (position) => {
        if (ticket !== this.actions) return;
        this.steps.push({ position, move });
        this.advance();
      },
      (error: unknown) => {
        this.pause();
        this.onError(error);
      },
    );
  }

  playBest(): void {
    const best = this.current?.position.moves[0];
    if (best) this.play(best);
  }

  playOut(): void {
    this.playingOut = true;
    this.announce();
    this.playBest();
  }

  pause(): void {
    this.playingOut = false;
    this.announce();
  }

  /** Takes back a move, and the computer's answer with it. */
  stepBack(): void {
    if (this.steps.length > 1) this.steps.pop();
    if (this.steps.length > 1 && this.current?.position.turn === this.computer) this.steps.pop();
    this.pause();
  }

  restart(): void {
    if (this.steps[0]) this.open(this.steps[0].position);
  }

  giveComputer(side: Colour | null): void {
    this.computer = side;
    this.advance();
  }

  private advance(): void {
    const position = this.current?.position;
    if (!position) return;
    const repeated = this.steps.filter((step) => step.position.fen === position.fen).length > 1;
    // Best play in a drawn position would go round for ever.
    if (position.moves.length === 0 || (repeated && position.category === "draw")) this.playingOut = false;
    const ticket = this.announce();
    if (!this.playingOut && position.turn !== this.computer) return;
    setTimeout(() => {
      if (ticket === this.actions) this.playBest();
    }, PAUSE_MILLIS);
  }

  private announce(): number {
    const ticket = ++this.actions;
    this.dispatchEvent(new Event("change"));
    return ticket;
  }
}
