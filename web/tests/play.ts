/** The instrument and the explorer. */

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { open, sees, visit } from "./visit";

const square = (game: string, name: string): string => `${game} [data-square=${name}]`;

async function move(page: Page, game: string, from: string, to: string): Promise<void> {
  await page.click(square(game, from));
  await page.click(`${square(game, to)}:has(.target)`);
}

/** Tries each white man until one shows the target that mates soonest, and plays it. */
async function clickBestWhiteMove(page: Page, movesLeft: number): Promise<void> {
  for (const man of await page.locator("#instrument .square:has(.piece.white)").all()) {
    await man.click();
    const best = page.locator("#instrument .square", { hasText: `+${movesLeft}` });
    if ((await best.count()) > 0) return best.first().click();
  }
  assert.fail(`no highlighted square mates in ${movesLeft}`);
}

visit("the instrument is played to mate by clicking, against the computer", async (page) => {
  await open(page);
  const opening = /^White mates in (\d+)$/.exec((await page.textContent("#instrument .headline")) ?? "");
  assert.ok(opening);
  await page.check("#instrument .sides [value=white]");
  for (let left = Number(opening[1]); left > 0; left--) {
    await sees(page, "#instrument .detail", new RegExp(`White to move. Mate is ${2 * left - 1} pl`));
    await clickBestWhiteMove(page, left);
  }
  await sees(page, "#instrument .headline", "Checkmate");
});

visit("the instrument plays itself out, and restarts", async (page) => {
  await open(page);
  const opening = await page.textContent("#instrument .detail");
  await page.click("#instrument .play-out");
  await sees(page, "#instrument .headline", "Checkmate");
  assert.match((await page.textContent("#instrument .line")) ?? "", /#$/);
  await page.click("#instrument .restart");
  assert.equal(await page.textContent("#instrument .detail"), opening);
});

visit("a move is made by keyboard, kept in the URL and taken back", async (page) => {
  await open(page);
  await page.focus(square("#explorer-game", "d1"));
  for (const key of ["Enter", "ArrowUp", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await sees(page, "#explorer-game .line", "Rd3");
  assert.match(page.url(), /\?fen=k3\/3R\/2K1\/4_b_-_-_0_1$/);
  await page.click("#explorer-game .back");
  assert.equal(await page.inputValue("#fen"), "k3/4/2K1/3R w - - 0 1");
  await page.click("#explorer-game .moves button:has-text('Rd3')");
  await sees(page, "#explorer-game .line", "Rd3");
  await page.reload();
  await page.locator(`${square("#explorer-game", "d3")} .piece.white`).waitFor();
});

visit("the explorer opens an ending at its deepest, with histogram and heat map", async (page) => {
  await open(page, "");
  await sees(page, "#explorer-game .headline", "White mates in 33");
  await page.selectOption("#ending", "KRvK");
  await sees(page, "#overview-title", "KRvK on 8x8");
  assert.equal(await page.textContent("#explorer-game .headline"), "White mates in 16");
  assert.equal(await page.locator("#histogram .slot").count(), 33);
  assert.equal(await page.locator("#histogram .slot:last-child.here").count(), 1);
  await page.selectOption("#heat-man", { index: 2 });
  await page.locator("#explorer-game .heat.white-wins").first().waitFor();
  assert.equal(await page.locator("#explorer-game .heat").count(), 64);
  assert.equal(await page.locator("#explorer-game .heat.illegal").count(), 2);
});

/** A pawn ending on 8x8, which needs every ending that a promotion leads to. */
const SLOW_FEN = "4k3/4p3/8/8/8/8/4P3/4K3 w";

/** Runs `script` inside the page once a solve is under way, so that it is in time however fast the machine is. */
async function whenSolving(page: Page, script: string): Promise<void> {
  await page.addInitScript(`
    new MutationObserver((_, observer) => {
      if (!document.querySelector("#explorer-progress")?.textContent.includes("Solving KQvK,")) return;
      observer.disconnect();
      ${script}
    }).observe(document, { childList: true, subtree: true });
  `);
}

visit("a long solve in the explorer is cancelled, and the game goes on", async (page) => {
  await whenSolving(page, `document.querySelector("#explorer-cancel:not([hidden])").click();`);
  await open(page);
  await page.fill("#fen", SLOW_FEN);
  await page.press("#fen", "Enter");
  await sees(page, "#fen-error", "The solve was cancelled.");
  assert.ok(await page.isHidden("#explorer-cancel"));
  await move(page, "#explorer-game", "d1", "d3");
  await sees(page, "#explorer-game .line", "Rd3");
  assert.equal(await page.textContent("#fen-error"), "");
});

visit("the position in the URL gives way to one asked for while it is solved", async (page) => {
  await whenSolving(
    page,
    `document.querySelector("#fen").value = "k2/2Q/1K1 b"; document.querySelector("#fen-form").requestSubmit();`,
  );
  await open(page, "?fen=4k3/8/8/8/8/8/8/3QK3_w");
  assert.equal(await page.textContent("#explorer-game .headline"), "Stalemate");
});

visit("playing out a draw stops when the position repeats", async (page) => {
  await open(page, "?fen=k3/4/4/1NKN_b");
  await page.click("#explorer-game .play-out");
  await page.locator("#explorer-game .line").waitFor();
  await sees(page, "#explorer-game .play-out", "Play it out");
  assert.equal(await page.textContent("#explorer-game .headline"), "Draw with best play");
});

visit("pieces are placed by hand, and a pawn is underpromoted", async (page) => {
  await open(page);
  await page.click("#edit");
  await page.click("#editor .clear");
  await page.selectOption("#files", "5");
  await page.click("#editor .primary");
  await sees(page, "#fen-error", "Missing king");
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

visit("a bad FEN gets a message beside the field, and the board stays", async (page) => {
  await open(page);
  const cases = {
    "8/8/8 w": "Missing king",
    "k7/8/8/8/8/8/8/R6K w": "Wrong side in check",
    "<b>bold</b> w": "Malformed FEN",
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1": "up to 4",
    "": "No position was given",
  };
  for (const [fen, cause] of Object.entries(cases)) {
    await page.fill("#fen", fen);
    await page.press("#fen", "Enter");
    await sees(page, "#fen-error", cause);
    assert.equal(await page.locator("#fen[aria-invalid=true]").count(), 1);
    assert.equal(await page.locator("#explorer-game .piece").count(), 3);
  }
  await page.fill("#fen", " k2/2Q/1K1 b ");
  await page.press("#fen", "Enter");
  await sees(page, "#explorer-game .headline", "Stalemate");
  assert.equal(await page.textContent("#fen-error"), "");
});

visit("a bad URL gets its message as text, and the explorer still opens", async (page) => {
  await open(page, `?fen=${encodeURIComponent("k2/2Q/1K1 <b>bold</b>")}`);
  await sees(page, "#fen-error", /address could not be opened.*<b>bold<\/b>/);
  assert.equal(await page.locator("#fen-error *").count(), 0);
  assert.equal(await page.locator("#explorer-game .square").count(), 64);
});
