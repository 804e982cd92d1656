/** The address: Back and Forward, and links that are shared. */

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { addressNames, GAME, HEADLINE, men, move, paste, queryIs, shows, SMALL_FEN } from "./explorer";
import { isInView, open, sees, SMALL, stage, visit } from "./visit";
import { release, untilHeld, watchWorkers } from "./workers";

const [FIRST, SECOND] = ["k2/2Q/1K1 w - - 0 1", "k4/5/2K2/4R b - - 4 9"];

async function travel(page: Page, steps: number, fen: string): Promise<void> {
  await page.evaluate((steps) => history.go(steps), steps);
  await shows(page, fen);
}

async function openInTurn(page: Page, ...fens: string[]): Promise<void> {
  for (const fen of fens) {
    await paste(page, fen);
    await addressNames(page, fen);
    await shows(page, fen);
  }
}

/** Clicks, and waits for the page to step back in the history. */
async function clickAndReturn(page: Page, selector: string): Promise<void> {
  await page.evaluate(() => addEventListener("popstate", () => (document.title = "returned"), { once: true }));
  await page.evaluate(() => (document.title = ""));
  await page.click(selector);
  await page.waitForFunction(() => document.title === "returned");
}

visit("Back and Forward go from position to position, each with its moves", async (page) => {
  await open(page);
  await openInTurn(page, FIRST, SECOND);
  await move(page, GAME, "a4", "a3");
  await sees(page, `${GAME} .line`, "Ka3");
  await travel(page, -1, FIRST);
  await addressNames(page, FIRST);
  assert.deepEqual(await men(page), ["a3, black king", "b1, white king", "c2, white queen"]);
  await travel(page, -1, SMALL_FEN);
  await travel(page, 2, "5/k4/2K2/4R w - - 5 10");
  await page.click(`${GAME} .back`);
  await shows(page, SECOND);
});

visit("Back over a section link, or from Chomp, leaves the address naming the board", async (page) => {
  await open(page);
  await openInTurn(page, FIRST);
  await page.click("#to-chomp");
  await addressNames(page, FIRST);
  await page.click("#to-chess");
  await openInTurn(page, SECOND);
  assert.equal(new URL(page.url()).hash, "");
  await page.evaluate("history.go(-2)");
  await page.locator("#chomp").waitFor();
  await travel(page, -1, FIRST);
  await addressNames(page, FIRST);
});

visit("what was cancelled, or opened twice, is not in the way of Back", async (page) => {
  await watchWorkers(page, /4p3/);
  await open(page);
  await openInTurn(page, FIRST, FIRST);
  await paste(page, "4k3/4p3/8/8/8/8/4P3/4K3 w");
  await untilHeld(page);
  await clickAndReturn(page, "#explorer-cancel");
  await page.click("#edit");
  await clickAndReturn(page, "#editor .cancel");
  await travel(page, -1, SMALL_FEN);
});

visit("the address carries the rights, the clock and the side, and a repetition that is at stake", async (page) => {
  await open(page);
  await paste(page, "3k4/8/8/8/8/8/8/R3K3 w Q - 12 60");
  await addressNames(page, "3k4/8/8/8/8/8/8/R3K3 w Q - 12 60");
  await page.check(`${GAME} .sides [value=white]`);
  const link = "?fen=3k4/8/8/8/8/8/8/R3K3_w_Q_-_12_60&side=white";
  await queryIs(page, link);
  await page.reload();
  await page.locator(`${GAME} .sides [value=white]:checked`).waitFor();
  await open(page, "?fen=k3/4/4/2RK_b_moves_Ka3_Rc2_Ka4&side=white");
  assert.ok(await page.isChecked(`${GAME} .sides [value=white]`));
  await page.check(`${GAME} .sides [value=both]`);
  await move(page, GAME, "c2", "c1");
  await queryIs(page, "?fen=k3/4/4/2RK_b_-_-_0_1_moves_a4a3_c1c2_a3a4_c2c1");
});

visit("a link to a section lands on it, once those above have filled", async (page) => {
  for (const section of ["#review", "#checks", "#rules"]) {
    await page.goto("about:blank");
    // Safari does not anchor the scroll by itself.
    await page.addInitScript(
      "addEventListener('DOMContentLoaded', () => (document.body.style.overflowAnchor = 'none'))",
    );
    await open(page, SMALL + section);
    await page.waitForFunction((section) => {
      const top = document.querySelector(section)?.getBoundingClientRect().top ?? NaN;
      return top > 50 && top < 90;
    }, section);
  }
});

visit("a shared link lands on its position, even if it ends in #chess", async (page) => {
  await open(page, `${SMALL}#chess`);
  assert.ok(await isInView(page, `${GAME} .headline`));
});

visit("a shared link shows its board while it is solved, and after Cancel", async (page) => {
  await watchWorkers(page, /1p2/);
  await page.goto(`${stage.url}?fen=k3/1p2/4/2P1/3K_w`);
  await untilHeld(page);
  assert.deepEqual(await men(page), ["a5, black king", "b4, black pawn", "c2, white pawn", "d1, white king"]);
  assert.equal(await page.textContent(HEADLINE), "Solving…");
  await page.click("#explorer-cancel");
  await sees(page, HEADLINE, "Not solved");
  assert.equal(await page.inputValue("#ending"), "KPvKP");
  await release(page);
  await page.click("#retry");
  await shows(page, "k3/1p2/4/2P1/3K w - - 0 1");
});
