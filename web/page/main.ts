import { Chomp } from "./chomp/chomp";
import { findElement } from "./dom";
import { startExplorer } from "./explorer/explorer";
import { startFrame } from "./frame";
import { startReview } from "./review/review";
import { Battery } from "./sections/battery";
import { startInstrument } from "./sections/instrument";
import { showProvenance } from "./sections/provenance";
import { startRace } from "./sections/race";
import { Run } from "./sections/run";
import { loadBinary } from "./solver/binary";
import { Pool } from "./solver/pool";
import { Solver } from "./solver/solver";
import { describe } from "./words";

async function start(): Promise<void> {
  startFrame();
  const { bytes, module } = await loadBinary();
  // The explorer and the review share another worker, and so one limit on memory. Their work holds up neither game.
  const light = new Solver(module);
  await startInstrument(light);
  findElement("#loading").hidden = true;
  const catalogue = await light.ask("catalogue", {});
  const pool = new Pool(module);
  new Run(pool, new Battery(pool, catalogue));
  startRace(pool);
  new Chomp(light);
  showProvenance(bytes);
  const heavy = new Solver(module);
  startReview(light, heavy, startExplorer(light, heavy, catalogue));
}

start().catch((error: unknown) => {
  findElement("#loading").hidden = true;
  findElement("#failure").textContent = `The solvers did not start. ${describe(error)}`;
});
