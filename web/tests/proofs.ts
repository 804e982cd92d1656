/** Positions of five men and more. */

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { DETAIL, drag, GAME, HEADLINE, move, paste, shows, SMALL_FEN, square } from "./explorer";
import { isInView, open, PHONE, sees, visit } from "./visit";
import { heapBytes, release, watchWorkers } from "./workers";

const LUCENA = "1K1k4/1P6/8/8/8/8/r7/2R5 w";
/** Fine's no. 70, which only Kb1 wins. */
const BLOCKED = "8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w";

/** Plays the move that two hints give, until Black is mated. */
async function solveLucena(
  page: Page,
  hint: () => Promise<void>,
  play: (from: string, to: string) => Promise<void>,
): Promise<void> {
  await watchWorkers(page);
  await open(page, `?fen=${LUCENA}&mode=practice`);
  assert.equal(await page.textContent(HEADLINE), "Win with White");
  while ((await page.textContent(HEADLINE)) !== "Checkmate") {
    await hint();
    const from = await page.getAttribute(`${GAME} .square:has(.hinted)`, "data-square");
    await hint();
    const to = await page.getAttribute(`${GAME} .square:has(.hinted):not(.movable)`, "data-square");
    const isPromotion = (await page.textContent(DETAIL))?.includes("=Q");
    await play(from ?? "", to ?? "");
    if (isPromotion) await page.keyboard.press("Enter");
    await sees(page, DETAIL, /^Your move|^Well done/);
  }
  assert.equal(await page.textContent(DETAIL), "Well done. White wins.");
  assert.ok((await heapBytes(page)) < 700e6, "the module keeps near its limit");
  await paste(page, SMALL_FEN);
  await sees(page, HEADLINE, "Win with White");
  assert.ok((await heapBytes(page)) < 100e6, "and gives it back");
}

visit("the Lucena position is proved from a cold load, and dragged to its mate", (page) =>
  solveLucena(
    page,
    () => page.click("#hint"),
    (from, to) => drag(page, GAME, from, to),
  ),
);

visit(
  "on a phone the Lucena position is won by keyboard",
  async (page) => {
    const play = async (...squares: string[]): Promise<void> => {
      for (const name of squares) await page.press(square(GAME, name), "Enter");
    };
    await solveLucena(page, () => page.press("#hint", "Enter"), play);
    assert.ok(await isInView(page, HEADLINE));
  },
  PHONE,
);

visit("a proof values the moves, and heeds the clock, repetition and castling", async (page) => {
  await watchWorkers(page, /glance/);
  await open(page, `?fen=${BLOCKED}`);
  assert.equal(await page.textContent(HEADLINE), "White wins");
  await sees(page, `${GAME} .moves .unknown`, /not proved|draws or/);
  await page.click("#prove-moves");
  await release(page);
  await page.locator("#prove-moves").waitFor({ state: "hidden" });
  await sees(page, `${GAME} .moves`, /^Kb1 winsK.2 drawsK.2 draws$/);
  assert.ok(await page.isHidden(".overview"));
  for (const [rest, cause] of Object.entries({
    "- - 90 60": "the fifty-move rule",
    "moves Kb1 Kb7 Ka1 Ka7 Kb1 Kb7 Ka1 Ka7": "",
  })) {
    await paste(page, `${BLOCKED} ${rest}`);
    await sees(
      page,
      `${GAME} .verdict`,
      cause ? `White would win, but Black can reach a draw by ${cause}` : "Draw by repetition",
    );
  }
  await paste(page, "4rkr1/4p1p1/8/8/8/8/8/4K2R w K");
  await sees(page, `${GAME} .moves button`, "O-O# mates");
  await move(page, GAME, "e1", "g1");
  await sees(page, HEADLINE, "Checkmate");
});

visit("a proof shows its progress, and Cancel stops it in the middle", async (page) => {
  await open(page);
  // From inside the page, so that the click is in time however fast the machine is.
  await page.locator("#explorer-progress").evaluate((progress) => {
    new MutationObserver(() => {
      if (/^Proving, with \d+%/.test(progress.textContent))
        document.querySelector<HTMLElement>("#explorer-cancel")?.click();
    }).observe(progress, { childList: true });
  });
  await paste(page, LUCENA);
  await sees(page, "#fen-error", "The solve was cancelled.");
  await shows(page, SMALL_FEN);
});

visit("what is not proved says why, gives the command, and is not played by the computer", async (page) => {
  const fen = "2k1n/4n/5/N4/N1K2 w - - 0 1";
  await open(page, `?fen=${fen}`);
  assert.equal(await page.textContent(HEADLINE), "Not proved");
  await sees(page, `${GAME} .rule`, "more than the 600 MB of memory");
  assert.equal(await page.textContent(`${GAME} .command`), `fourmen probe --time 600 "${fen}"`);
  assert.equal(await page.getAttribute(`${GAME} .best`, "aria-disabled"), "true");
  await paste(page, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq");
  await sees(page, `${GAME} .rule`, "too many pieces");
  await move(page, GAME, "e2", "e4");
  await sees(page, `${GAME} .line`, "e4");
});
