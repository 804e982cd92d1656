import { readParameter } from "./address";
import { Chomp } from "./chomp/chomp";
import { describe, findElement } from "./dom";
import { startFrame } from "./frame";
import { Battery } from "./sections/battery";
import { startRace } from "./sections/cost";
import { Explorer } from "./sections/explorer";
import { startInstrument } from "./sections/instrument";
import { showProvenance } from "./sections/provenance";
import { Run } from "./sections/run";
import { loadBinary } from "./solver/binary";
import { Pool } from "./solver/pool";
import { Solver } from "./solver/solver";

async function start(): Promise<void> {
  startFrame();
  const { bytes, module } = await loadBinary();
  // The explorer has a worker to itself, so that a long solve there holds up neither game.
  const light = new Solver(module);
  await startInstrument(light);
  findElement("#loading").hidden = true;
  const catalogue = await light.ask("catalogue", {});
  const pool = new Pool(module);
  new Run(pool, new Battery(pool, catalogue));
  startRace(pool);
  new Chomp(light);
  showProvenance(bytes);
  const explorer = new Explorer(new Solver(module), catalogue.endings);
  if (readParameter("fen") !== null && !location.hash) findElement("#explorer .setup").scrollIntoView();
  await explorer.start();
}

start().catch((error: unknown) => {
  findElement("#loading").hidden = true;
  findElement("#failure").textContent = `The solvers did not start. ${describe(error)}`;
});
