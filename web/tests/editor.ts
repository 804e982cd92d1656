/** Placing pieces by hand. */

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { addressNames, men, move, square } from "./explorer";
import { open, sees, visit } from "./visit";
import { release, untilHeld, watchWorkers } from "./workers";

visit("pieces are placed by hand, and a pawn is underpromoted", async (page) => {
  await open(page);
  await page.click("#edit");
  await page.click("#editor .clear");
  await page.selectOption("#files", "5");
  await page.click("#editor .primary");
  await sees(page, "#editor .error", "Missing king");
  for (const [piece, at] of Object.entries({ K: "b2", P: "c3", k: "e1" })) {
    await page.check(`.palette [value=${piece}]`);
    await page.click(square("#editor", at));
  }
  await page.click("#editor .primary");
  await sees(page, "#overview-title", "KPvK on 5x4");
  await move(page, "#explorer-game", "c3", "c4");
  await page.getByRole("button", { name: "Promote to a white knight" }).click();
  await sees(page, "#explorer-game .headline", "Dead position");
});

const PLACED = ["a4, black king", "b1, white knight", "c2, white king", "d1, white rook"];

async function addKnight(page: Page): Promise<void> {
  await page.click("#edit");
  await page.check(".palette [value=N]");
  await page.click(square("#editor", "b1"));
}

visit("placed pieces outlast Place pieces, a smaller board, another ending and a reload", async (page) => {
  await open(page);
  await addKnight(page);
  await page.click("#edit");
  assert.deepEqual(await men(page, "#editor"), PLACED);
  await addressNames(page, "k3/4/2K1/1N1R w - - 0 1");
  for (const files of ["3", "4"]) await page.selectOption("#files", files);
  await page.selectOption("#ending", "KQvK");
  await sees(page, "#overview-title", "KQvK on 4x4");
  await page.getByRole("button", { name: "Back to the placed pieces" }).click();
  assert.deepEqual(await men(page, "#editor"), PLACED);
  await page.reload();
  await page.locator("#editor .piece").first().waitFor();
  assert.deepEqual(await men(page, "#editor"), PLACED);
  await page.click("#editor .cancel");
  await sees(page, "#overview-title", "KQvK on 4x4");
  await addressNames(page, await page.inputValue("#fen"));
});

visit("the editor stays open when a solve ends", async (page) => {
  await watchWorkers(page, /KQvK.*4x4/);
  await open(page);
  await page.selectOption("#ending", "KQvK");
  await untilHeld(page);
  await addKnight(page);
  await release(page);
  await sees(page, "#overview-title", "KQvK on 4x4");
  assert.ok(await page.isVisible("#editor"));
  assert.deepEqual(await men(page, "#editor"), PLACED);
});
