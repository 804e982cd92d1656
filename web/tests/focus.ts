/** The keyboard's focus stays on what was pressed, or near it, and never moves to another action. */

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { addressNames, GAME, HEADLINE, shows, SMALL_FEN } from "./explorer";
import { open, outcome, sees, visit } from "./visit";
import { release, untilHeld, watchWorkers } from "./workers";

async function assertFocus(page: Page, selector: string): Promise<void> {
  assert.equal(await page.locator(`${selector}:focus`).count(), 1, selector);
}

visit("Space on a start button twice does not cancel the run", async (page) => {
  await watchWorkers(page, /"call":"engine"/);
  await open(page);
  await page.press("#run-control", "Space");
  await untilHeld(page);
  await assertFocus(page, "#run-control");
  await page.keyboard.press("Space");
  await release(page);
  assert.match(await outcome(page, "#battery"), /is caught/);
  await assertFocus(page, "#run-control");
});

visit("the focus stays with the buttons of the game, the editor and Chomp", async (page) => {
  await open(page, "?fen=k3/2K1/4/3R_w");
  for (const [button, headline] of Object.entries({
    best: "Checkmate",
    back: "in 1",
    "play-out": "Checkmate",
    restart: "in 1",
  })) {
    await page.press(`${GAME} .${button}`, "Enter");
    await sees(page, HEADLINE, headline);
    await assertFocus(page, `${GAME} .${button}`);
  }
  await page.press(`${GAME} .moves li:last-child button`, "Enter");
  await sees(page, `${GAME} .line`, "1.");
  await assertFocus(page, `${GAME} .moves`);
  await page.fill("#fen", SMALL_FEN);
  await page.press("#open", "Enter");
  // The editor would overtake a text that is still being read.
  await addressNames(page, SMALL_FEN);
  await shows(page, SMALL_FEN);
  for (const button of [".cancel", ".primary"]) {
    await page.click("#edit");
    await page.press(`#editor ${button}`, "Enter");
    await shows(page, SMALL_FEN);
    await assertFocus(page, GAME);
  }
  await page.click("#to-chomp");
  await page.click("[data-cell='4,7']");
  await page.press("#chomp-undo", "Enter");
  await assertFocus(page, "#chomp-undo");
});
