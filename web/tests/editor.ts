/** Placing pieces by hand. */

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { addressNames, drag, men, move, shows, square } from "./explorer";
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

visit("the editor keeps the clock and the rights, and can change them", async (page) => {
  await open(page, "?fen=3k4/8/8/8/8/8/8/R3K3_w_Q_-_12_60");
  await page.click("#edit");
  await drag(page, "#editor", "d8", "h8");
  await page.click("#editor .primary");
  await shows(page, "7k/8/8/8/8/8/8/R3K3 w Q - 12 60");
  await page.click("#edit");
  await page.fill("#editor .clock", "70");
  await drag(page, "#editor", "e1", "d1");
  await addressNames(page, "7k/8/8/8/8/8/8/R2K4 w - - 70 60");
  await drag(page, "#editor", "d1", "e1");
  await page.getByLabel("White long").check();
  await addressNames(page, "7k/8/8/8/8/8/8/R3K3 w Q - 70 60");
  await drag(page, "#editor", "a1");
  assert.deepEqual(await men(page, "#editor"), ["e1, white king", "h8, black king"]);
});

visit("the editor overtakes a text that is still being read", async (page) => {
  await open(page);
  await page.fill("#fen", "k2/2Q/1K1 w");
  await page.evaluate("document.querySelector('#open').click(), document.querySelector('#edit').click()");
  // The same worker answers Chomp, and after the text.
  await page.evaluate("location.hash = '#chomp?size=1x2&first=computer'");
  await sees(page, "#chomp .headline", "The computer wins");
  await page.click("#to-chess");
  assert.ok(await page.isVisible("#editor"));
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
