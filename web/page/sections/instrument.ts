import { Game } from "../chess/game";
import { GameView } from "../chess/game-view";
import { describe, findElement } from "../dom";
import type { Position } from "../solver/protocol";
import type { Solver } from "../solver/solver";
import { count, duration } from "../words";

/** Has the reference solve KQK on 3x3, and opens its deepest position. */
export async function startInstrument(solver: Solver): Promise<void> {
  const lookUp = (fen: string): Promise<Position> => solver.ask("position", { by: "reference", fen });
  const game = new Game(lookUp, (error) => (findElement("#instrument .error").textContent = describe(error)));
  const began = performance.now();
  const { counts, opening_fen } = await solver.ask("overview", { by: "reference", material: "KQvK", board: "3x3" });
  const took = duration(performance.now() - began);
  const opening = await lookUp(opening_fen ?? "");
  new GameView(findElement("#instrument .game"), game);
  game.open(opening);
  findElement("#instrument-origin").textContent =
    `Your browser has just worked through all ${count(counts.positions)} placements, in ${took}. The game opens on the one furthest from mate.`;
  performance.mark("playable");
}
