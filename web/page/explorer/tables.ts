import type { WithLine } from "../chess/game";
import type {
  Answer,
  Call,
  Effort,
  Ending,
  Fields,
  Heat,
  Line,
  Note,
  Overview,
  Position,
  Setup,
} from "../solver/protocol";
import type { Solver } from "../solver/solver";
import { endingName } from "../words";

const MOST_ANSWERS_KEPT = 300;
/** A proof that nobody waits for any more may go on this long, since the next position gains by it. */
const GRACE_MILLIS = 4000;

/** Whether the page offers an ending whole, with its counts and maps. */
export function isWhole({ material }: Ending): boolean {
  return material.replace("v", "").length <= 4;
}

/** The explorer's questions to the engine. Dispatches `progress` as a solve or a proof goes on. */
export class Tables extends EventTarget {
  /** Of the work that is under way. */
  note: Note | undefined;
  /** By `endingName`. */
  readonly overviews = new Map<string, Overview>();
  private readonly answers = new Map<string, Position>();
  /** Each with the time at which a later position was asked for. */
  private readonly unanswered = new Map<AbortController, number>();

  /** The `reader` never solves anything large, so a position is read at once whatever the `solver` is doing. */
  constructor(
    private readonly reader: Solver,
    readonly solver: Solver,
  ) {
    super();
  }

  async read(line: Line): Promise<WithLine<Setup>> {
    return { ...(await this.reader.ask("read", line)), line };
  }

  /** The latest answer, if there has been one. */
  known(line: Line): Position | undefined {
    return this.answers.get(keyOf(line));
  }

  /** With an `effort` the engine is asked afresh. The overview comes with it, while the table is at hand. */
  async position(line: Line, effort?: Effort): Promise<Position> {
    for (const [request, since] of this.unanswered) this.unanswered.set(request, Math.min(since, performance.now()));
    const known = this.known(line);
    const answer = known && !effort ? known : await this.ask("position", { by: "engine", effort, ...line });
    // A new worker may not get as far as the one that proved it.
    const position = answer.unproved && known ? known : answer;
    this.answers.delete(keyOf(line));
    this.answers.set(keyOf(line), position);
    const [oldest = ""] = this.answers.keys();
    if (this.answers.size > MOST_ANSWERS_KEPT) this.answers.delete(oldest);
    if (isWhole(position)) await this.overview(position);
    return position;
  }

  async deepest(ending: Ending): Promise<WithLine<Setup>> {
    const { opening_fen: start } = await this.overview(ending);
    if (start === null) throw new Error(`${ending.material} has no legal position on ${ending.board}.`);
    return this.read({ start, moves: [] });
  }

  heat(fen: string, square: string): Promise<Heat> {
    return this.ask("heat", { fen, square });
  }

  /** The last move of a line, with its refutation. */
  why(line: Line): Promise<string> {
    return this.ask("why", line);
  }

  cancel(): void {
    for (const request of this.unanswered.keys()) request.abort(new Error("The solve was cancelled."));
  }

  private async overview({ material, board }: Ending): Promise<Overview> {
    const key = endingName({ material, board });
    const overview = this.overviews.get(key) ?? (await this.ask("overview", { by: "engine", material, board }));
    this.overviews.set(key, overview);
    return overview;
  }

  private async ask<C extends Call>(call: C, fields: Fields<C>): Promise<Answer<C>> {
    const request = new AbortController();
    this.unanswered.set(request, Infinity);
    try {
      return await this.solver.ask(call, fields, request.signal, (note) => {
        this.report(note);
        if ("proving" in note && performance.now() - (this.unanswered.get(request) ?? Infinity) > GRACE_MILLIS)
          request.abort(new Error("A later position was asked for."));
      });
    } finally {
      this.unanswered.delete(request);
      if (this.note) this.report(undefined);
    }
  }

  private report(note: Note | undefined): void {
    this.note = note;
    this.dispatchEvent(new Event("progress"));
  }
}

function keyOf({ start, moves }: Line): string {
  return [start, ...moves].join("\n");
}
