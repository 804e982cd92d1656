/** The review of a game. */

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { IS_FIREFOX } from "../tools/browser";
import { GAME, HEADLINE, men, move, queryIs, shows } from "./explorer";
import { drop, isInView, open, outcome, sees, visit } from "./visit";
import { untilHeld, watchWorkers } from "./workers";

visit("the page's own PGN is stepped through, and its mistake is practised", async (page) => {
  await open(page, "?fen=k3/4/1K2/2R1_w");
  await move(page, GAME, "c1", "c2");
  await shows(page, "k3/4/1KR1/4 b - - 1 1");
  await move(page, GAME, "a4", "b4");
  await shows(page, "1k2/4/1KR1/4 w - - 2 2");
  await move(page, GAME, "c2", "c4");
  await shows(page, "1kR1/4/1K2/4 b - - 3 2");
  await page.click(`${GAME} .copy`);
  await sees(page, `${GAME} .copied`, "Copied.");
  await page.press("#review-text", "ControlOrMeta+v");
  await page.click("#review .start");
  assert.match(await outcome(page, "#review"), /^pass: 3 moves of 3 judged: 1 changed the result/);
  assert.match((await page.textContent("#replay .headline")) ?? "", /^White mates in/);
  await page.press("#replay .forward", "ArrowRight");
  await sees(page, "#replay .detail", /^1\.\sRc2/);
  await page.click("#replay .next-mistake");
  await sees(page, "#replay .detail", /^2\.\sRc4\+\?\? threw away the win \(draw\); right was/);
  await sees(page, "#replay .rule", "Kxc4: Black takes the rook and draws");
  assert.deepEqual(await men(page, "#replay"), [
    "b2, white king",
    "b4, black king, in check",
    "c4, white rook, mistake",
  ]);
  assert.match((await page.textContent("#replay .blunder[aria-current]")) ?? "", /Rc4\+\?\?/);
  await page.click("#replay .practise");
  await sees(page, HEADLINE, "Win with White");
  await queryIs(page, "?fen=1k2/4/1KR1/4_w_-_-_2_2&side=white&mode=practice");
  assert.ok(await isInView(page, HEADLINE));
});

visit("a dropped file's games are listed, judged by proofs, and given back annotated", async (page, context) => {
  await open(page);
  const games = '[White "Müller"]\n\n1. e4 e5 *\n\n[FEN "8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w"]\n\n1. Kb2 Ka8 1/2-1/2\n';
  await drop(page, "h1 >> nth=0", "club.pgn", Buffer.from(games, "latin1"));
  assert.equal(await outcome(page, "#review"), "stopped: No move could be judged.");
  assert.deepEqual(await page.locator("#review-game option").allTextContents(), ["Game 1: Müller - ?", "Game 2"]);
  await page.selectOption("#review-game", "Game 2");
  await sees(page, "#replay .blunder", "Kb2??");
  assert.equal(await page.getAttribute("#review-download", "download"), "club-2-annotated.pgn");
  await context.test("as a download", { skip: IS_FIREFOX && "its driver reports no download" }, async () => {
    const [download] = await Promise.all([page.waitForEvent("download"), page.click("#review-download")]);
    assert.match(
      await readFile(await download.path(), "utf8"),
      /1\. Kb2 \$4 \{Kb2 threw away the win \(draw\); right was Kb1/,
    );
  });
});

visit("a review names what is wrong with a game, and can be cancelled", async (page) => {
  await watchWorkers(page, /"review".*held/);
  await open(page);
  const cases = {
    " ": "holds no game",
    "1. e4 e5 2. Ke3 *": "line 1, move 2: .*Ke3",
    '[FEN "8/8/8 w"] *': "missing king",
  };
  for (const [text, cause] of Object.entries(cases)) {
    await page.fill("#review-text", text);
    await page.click("#review .start");
    assert.match(await outcome(page, "#review"), new RegExp(`^broken: .*${cause}`));
  }
  await drop(page, "#review", "held.pgn", Buffer.from("1. e4 *"));
  await untilHeld(page);
  await page.click("#review .cancel");
  assert.equal(await outcome(page, "#review"), "stopped: Cancelled.");
  await move(page, GAME, "d1", "d3");
  await shows(page, "k3/3R/2K1/4 b - - 1 1");
});
