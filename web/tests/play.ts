/** Playing moves, by hand and by the computer, with and without the clock. */

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { IS_FIREFOX } from "../tools/browser";
import { addressNames, GAME, HEADLINE, move, shows, SMALL_FEN, square } from "./explorer";
import { open, sees, SMALL, stage, visit } from "./visit";
import { release, untilHeld, watchWorkers } from "./workers";

/** Tries each white man until one shows the target that mates soonest, and plays it. */
async function clickBestWhiteMove(page: Page, movesLeft: number): Promise<void> {
  for (const man of await page.locator("#instrument .square:has(.piece.white)").all()) {
    await man.click();
    const best = page.locator("#instrument .square", { hasText: `W${movesLeft}` });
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
  await sees(page, "#instrument .detail", opening ?? "");
});

visit("a move is made by keyboard, kept in the URL and taken back", async (page) => {
  await open(page);
  await page.focus(square(GAME, "d1"));
  for (const key of ["Enter", "ArrowUp", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await sees(page, "#explorer-game .line", "Rd3");
  assert.match(page.url(), /\?fen=k3\/3R\/2K1\/4_b_-_-_1_1$/);
  await page.click("#explorer-game .back");
  await shows(page, SMALL_FEN);
  await page.click("#explorer-game .moves button:has-text('Rd3')");
  await sees(page, "#explorer-game .line", "Rd3");
  await page.reload();
  await page.locator(`${square(GAME, "d3")} .piece.white`).waitFor();
  await sees(page, "#explorer-game .line", "Rd3");
});

visit("a man that is chosen while the position is solved stays chosen, until the next move", async (page) => {
  await watchWorkers(page, /2K1/);
  await page.goto(stage.url + SMALL);
  await untilHeld(page);
  await page.click(square(GAME, "d1"));
  await release(page);
  await shows(page, SMALL_FEN);
  assert.equal(await page.locator(`${square(GAME, "d1")} .selected, ${square(GAME, "d3")} .target`).count(), 2);
  await page.click(square(GAME, "d3"));
  await sees(page, `${GAME} .line`, "Rd3");
  await page.click(`${GAME} .back`);
  await shows(page, SMALL_FEN);
  assert.equal(await page.locator(`${GAME} .selected`).count(), 0);
});

visit("playing out a draw stops when the position repeats", async (page) => {
  await open(page, "?fen=k3/4/4/1NKN_b");
  await page.click("#explorer-game .play-out");
  await page.locator("#explorer-game .line").waitFor();
  await sees(page, "#explorer-game .play-out", "Play it out");
  assert.equal(await page.textContent("#explorer-game .headline"), "Draw with best play");
});

visit("the computer moves again after Step back to the start", async (page) => {
  await open(page);
  await page.check(`${GAME} .sides [value=black]`);
  await sees(page, `${GAME} .line`, "1.");
  // From inside the page: the start shows only until the computer moves, which a slow driver may miss.
  const emptied = page.locator(`${GAME} .line`).evaluate(
    (line) =>
      new Promise<string>((resolve) => {
        new MutationObserver(() => {
          if (!line.textContent.includes("1.")) resolve(document.querySelector<HTMLInputElement>("#fen")?.value ?? "");
        }).observe(line, { childList: true });
        document.querySelector<HTMLElement>("#explorer-game .back")?.click();
      }),
  );
  assert.equal(await emptied, SMALL_FEN);
  await sees(page, `${GAME} .line`, "1.");
});

visit("the computer still answers after Pause on its turn", async (page) => {
  await open(page);
  await page.check(`${GAME} .sides [value=white]`);
  // From inside the page, so that the click comes before the answer however slow the machine is.
  await page.locator(`${GAME} .line`).evaluate((line) => {
    new MutationObserver((_, observer) => {
      observer.disconnect();
      document.querySelector<HTMLElement>("#explorer-game .play-out")?.click();
    }).observe(line, { childList: true });
  });
  await page.click(`${GAME} .play-out`);
  await sees(page, `${GAME} .line`, /^1\.\s\S+ K\S+$/);
  assert.equal(await page.textContent(`${GAME} .play-out`), "Play it out");
});

visit("a double click on a move plays that move alone", async (page, context) => {
  if (IS_FIREFOX) {
    context.skip("its driver cannot set the count of a click");
    return;
  }
  await open(page);
  await page.hover(`${GAME} .moves li:first-child button`);
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await sees(page, `${GAME} .line`, "1.");
  }
  await page.click(`${GAME} .back`);
  await page.locator(`${GAME} .back[aria-disabled], ${GAME} .back:disabled`).waitFor();
  await shows(page, SMALL_FEN);
});

visit("the clock and the move number are kept, and the moves are ranked and played by the rule", async (page) => {
  await open(page, "?fen=3k1/1p3/5/1R3/1K3_w_-_-_99_120");
  assert.equal(await page.textContent(HEADLINE), "White wins");
  await sees(
    page,
    `${GAME} .rule`,
    /Without the fifty-move rule, White would mate in \d.*clock is at 99, with 1 ply left/,
  );
  const results = await page.locator(`${GAME} .moves .result`).allTextContents();
  assert.match(results[0] ?? "", /^(wins|mates in)/);
  assert.ok(results.includes("50-move draw"));
  await move(page, GAME, "b2", "a2");
  await sees(page, HEADLINE, "Draw by the fifty-move rule");
  await addressNames(page, "3k1/1p3/5/R4/1K3 b - - 100 120");
  assert.equal(await page.locator(`${GAME} .moves button`).count(), 0);
  await page.click(`${GAME} .back`);
  await page.click(`${GAME} .best`);
  await shows(page, "3k1/1R3/5/5/1K3 b - - 0 120");
});

visit("a game that the clock will draw is not yet headed as drawn by it", async (page) => {
  await open(page, "?fen=k3/4/4/2RK_w_-_-_98_70");
  assert.equal(await page.textContent(HEADLINE), "Draw with best play");
  await sees(page, `${GAME} .rule`, /White would mate in \d, but Black can reach a draw by the fifty-move rule first/);
});

visit("a whole move is made while the position is solved, and shows before its own answer", async (page) => {
  await watchWorkers(page, /2K1/);
  await page.goto(stage.url + SMALL);
  await untilHeld(page);
  await move(page, GAME, "d1", "d3");
  await sees(page, `${GAME} .line`, "Rd3");
  assert.equal(await page.textContent(HEADLINE), "Solving…");
  await release(page);
  await sees(page, HEADLINE, "White mates in");
});

visit("castling is valued, kept in the address and played on the board", async (page) => {
  await open(page, "?fen=3k4/8/8/8/8/8/1r6/R3K3_w_Q_-_0_1");
  assert.equal(await page.textContent(`${GAME} .headline`), "White mates in 16");
  assert.match(page.url(), /_w_Q_/);
  for (const square of ["e1", "c1"]) await page.click(`${GAME} [data-square=${square}]`);
  await shows(page, "3k4/8/8/8/8/8/1r6/2KR4 b - - 1 1");
});

visit("a repetition is announced, and the third ends the game", async (page) => {
  await open(page, "?fen=k3/4/4/2RK_w_moves_Rc2_Ka3_Rc1_Ka4_Rc2_Ka3_Rc1");
  await sees(page, `${GAME} .rule`, /Black can reach a draw by repetition first.*has come twice/);
  assert.equal(await page.textContent(HEADLINE), "Draw with best play");
  await sees(page, `${GAME} .moves button`, "Ka4 third time: draw");
  await page.click(`${GAME} .best`);
  await shows(page, "k3/4/4/2RK w - - 8 5");
  assert.equal(await page.textContent(`${GAME} .headline`), "Draw by repetition");
});

visit("the board turns round for Black, and is played that way up", async (page) => {
  const corner = (): Promise<string | null> => page.getAttribute(`${GAME} .square >> nth=0`, "data-square");
  await open(page, "?fen=k4/5/2K2/4R_b");
  await page.check(`${GAME} .sides [value=black]`);
  assert.equal(await corner(), "e1");
  assert.match((await page.getAttribute(square(GAME, "a1"), "class")) ?? "", /dark/);
  await move(page, GAME, "a4", "a3");
  await sees(page, `${GAME} .line`, /^1\.\.\.\sKa3/);
  await page.click(`${GAME} .turn-board`);
  assert.equal(await corner(), "a4");
});

visit("the line is copied as PGN, or offered as text where there is no clipboard", async (page) => {
  await open(page, "?fen=k3/2K1/4/3R_w_-_-_3_61");
  await page.click(`${GAME} .best`);
  await sees(page, HEADLINE, "Checkmate");
  await page.click(`${GAME} .copy`);
  await sees(page, `${GAME} .copied`, "Copied.");
  await page.fill("#fen", "");
  await page.press("#fen", "ControlOrMeta+v");
  const pgn = /\[Result "1-0"\].*\[FEN "k3\/2K1\/4\/3R w - - 3 61"\].*61\. Ra1# 1-0/s;
  assert.match(await page.inputValue("#fen"), pgn);

  await page.evaluate("Object.defineProperty(navigator, 'clipboard', { value: undefined }), 0");
  await page.click(`${GAME} .copy`);
  assert.match(await page.inputValue(`${GAME} .pgn:visible`), pgn);
  await page.click(`${GAME} .back`);
  await page.locator(`${GAME} .pgn`).waitFor({ state: "hidden" });
});

visit("a target says who wins, whoever moves", async (page) => {
  await open(page, "?fen=K3/4/2k1/3r_w");
  await page.click(square(GAME, "a4"));
  assert.match((await page.textContent(`${square(GAME, "a3")} .label`)) ?? "", /^B\d$/);
  assert.match((await page.getAttribute(square(GAME, "a3"), "aria-label")) ?? "", /Ka3: Black mates in \d/);
});
