import type { WithLine } from "../chess/game";
import type { Answer, Call, Ending, Fields, Heat, Line, Overview, Position, Progress, Setup } from "../solver/protocol";
import type { Solver } from "../solver/solver";
import { endingName } from "../words";

/** The explorer's questions to the engine. Dispatches `progress` as a solve goes on. */
export class Tables extends EventTarget {
  /** Of the solve that is under way. */
  progress: Progress | undefined;
  /** By `endingName`. */
  readonly overviews = new Map<string, Overview>();
  private unanswered = 0;

  /** The `reader` never solves anything large, so a position is read at once whatever the `solver` is doing. */
  constructor(
    private readonly reader: Solver,
    private readonly solver: Solver,
  ) {
    super();
  }

  get isAtWork(): boolean {
    return this.unanswered > 0;
  }

  async read(line: Line): Promise<WithLine<Setup>> {
    return { ...(await this.reader.ask("read", line)), line };
  }

  /** The ending's overview comes with it, while its table is at hand. */
  async position(line: Line): Promise<Position> {
    const position = await this.ask("position", { by: "engine", ...line });
    await this.overview(position);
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

  cancel(): void {
    this.solver.cancel(new Error("The solve was cancelled."));
  }

  private async overview({ material, board }: Ending): Promise<Overview> {
    const key = endingName({ material, board });
    const overview = this.overviews.get(key) ?? (await this.ask("overview", { by: "engine", material, board }));
    this.overviews.set(key, overview);
    return overview;
  }

  private async ask<C extends Call>(call: C, fields: Fields<C>): Promise<Answer<C>> {
    this.unanswered++;
    try {
      return await this.solver.ask(call, fields, (note) => {
        if ("progress" in note) this.report(note.progress);
      });
    } finally {
      this.unanswered--;
      if (this.progress) this.report(undefined);
    }
  }

  private report(progress: Progress | undefined): void {
    this.progress = progress;
    this.dispatchEvent(new Event("progress"));
  }
}
