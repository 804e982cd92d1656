import { Game } from "../chess/game";
import { GameView } from "../chess/game-view";
import { findElement, say } from "../dom";
import type { Line, Position } from "../solver/protocol";
import type { Solver } from "../solver/solver";
import { count, describe, duration } from "../words";

class ReferenceGame extends Game {
  constructor(private readonly solver: Solver) {
    super();
  }

  protected lookUp(line: Line): Promise<Position> {
    return this.solver.ask("position", { by: "reference", ...line });
  }
}

/** Has the reference solve KQK on 3x3, and opens its deepest position. */
export async function startInstrument(solver: Solver): Promise<void> {
  const game = new ReferenceGame(solver);
  game.addEventListener("change", () =>
    say(findElement("#instrument .error"), game.problem === undefined ? "" : describe(game.problem)),
  );
  const began = performance.now();
  const { counts, opening_fen } = await solver.ask("overview", { by: "reference", material: "KQvK", board: "3x3" });
  const took = duration(performance.now() - began);
  new GameView(findElement("#instrument .game"), game);
  await game.goTo({ start: opening_fen ?? "", moves: [] });
  findElement("#instrument-origin").textContent =
    `Your browser has just worked through all ${count(counts.positions)} placements, in ${took}. The game opens on the one furthest from mate.`;
  performance.mark("playable");
}
