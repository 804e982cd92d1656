/** Exercises: their task, their opponent, their links and their series. */

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { DETAIL, GAME, HEADLINE, men, move, paste, queryIs, shows, square } from "./explorer";
import { choose, drop, open, sees, SMALL, visit } from "./visit";

/** All that a reader or a screen reader could get from the board and its panel. */
function told(page: Page): Promise<string> {
  return page
    .locator(GAME)
    .evaluate((game: HTMLElement) =>
      [game.innerText, ...[...game.querySelectorAll("button")].map((it) => it.ariaLabel ?? "")].join(" "),
    );
}

visit("practice hides every value, and says when and why the win was thrown away", async (page) => {
  await open(page, "?fen=4/1P2/k3/2K1_w");
  await page.selectOption("#heat-man", "c1");
  await page.click(square(GAME, "b3"));
  const values = /mates|wins|draws|\b[WB]\d/;
  assert.match(await told(page), values);
  await page.check("#modes [value=practice]");
  await sees(page, HEADLINE, "Win with White");
  await page.click(`${square(GAME, "b4")}:has(.target)`);
  assert.doesNotMatch(await told(page), values);
  assert.ok(await page.isHidden(".overview"));
  await page.getByRole("button", { name: "Promote to a white bishop" }).click();
  await sees(page, HEADLINE, "That throws away the win");
  await sees(page, DETAIL, "1. b4=B??: neither side can mate.");
  await page.getByRole("button", { name: "Take back" }).first().click();
  await sees(page, HEADLINE, "Win with White");
  await page.click("#hint");
  await sees(page, DETAIL, "Move the white pawn on b3.");
  await page.click("#hint");
  await sees(page, DETAIL, /Play b4=[QR]/);
  await page.check("#modes [value=explore]");
  await sees(page, HEADLINE, /White mates in \d/);
});

visit("the opponent waits after a mistake, and then punishes it", async (page) => {
  await open(page, "?fen=8/8/4k3/8/8/3KP3/8/8_b&mode=practice");
  assert.equal(await page.textContent(HEADLINE), "Hold the draw with Black");
  await move(page, GAME, "e6", "f7");
  await sees(page, HEADLINE, "That throws away the draw");
  await sees(page, DETAIL, /^1\.\.\. Kf7\?\? 2\. K/);
  // A reply would have been set a shorter timer before this one.
  await page.evaluate("new Promise((resolve) => setTimeout(resolve, 700))");
  assert.equal(await page.textContent(HEADLINE), "That throws away the draw");
  await page.click("#play-on");
  await sees(page, DETAIL, "The draw is gone, unless you take back.");
});

visit("in a drawn position the opponent keeps its rook, by a table or by a proof", async (page) => {
  for (const fen of ["k3r/5/5/5/1R1K1_w", "4k3/7R/r7/3KP3/8/8/8/8_w"]) {
    await open(page, `?fen=${fen}&side=black&mode=practice`);
    await sees(page, DETAIL, /^Your move/);
    assert.equal(await page.textContent(HEADLINE), "Hold the draw with Black");
    const rook = (await men(page)).find((man) => man.endsWith("white rook"))?.slice(0, 2) ?? "";
    for (const man of await page.locator(`${GAME} .movable`).all()) {
      await man.click();
      assert.equal(await page.locator(`${square(GAME, rook)} .target`).count(), 0, fen);
    }
  }
});

visit("a link carries the whole exercise, and a reload its moves too", async (page) => {
  const link = "?fen=3k4/8/8/8/8/8/8/R3K3_w_Q_-_12_60&side=white&mode=practice";
  await open(page, "?fen=3k4/8/8/8/8/8/8/R3K3_w_Q_-_12_60");
  await page.click(".contents [data-opens=practice]");
  await queryIs(page, link);
  await move(page, GAME, "e1", "c1");
  await sees(page, `${GAME} .line`, /O-O-O\+ K/);
  await page.reload();
  await sees(page, DETAIL, /^Your move/);
  assert.match((await page.textContent(`${GAME} .line`)) ?? "", /O-O-O\+ K/);
  await queryIs(page, link);
  await open(page, "?fen=k3/4/2K1/3R_b&mode=practice");
  assert.equal(
    await page.textContent(HEADLINE),
    "Win with White",
    "the side to move loses, so the pupil gets the other",
  );
  await open(page, SMALL);
  await paste(page, `https://example.org/${link}`);
  await sees(page, HEADLINE, "Win with White");
  await queryIs(page, link);
});

visit("a dozen classics follow each other, each with its idea", async (page) => {
  await open(page, "?mode=practice");
  assert.equal(await page.locator("#drill optgroup option").count(), 12);
  assert.equal(await page.inputValue("#drill"), "Mate with the queen");
  await page.selectOption("#drill", "King and pawn: the key squares");
  await shows(page, "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1");
  await page.click("#next-drill");
  await sees(page, HEADLINE, "Hold the draw with Black");
  await page.click("#hint");
  await sees(page, DETAIL, "Stay in front of the pawn");
});

visit("a file of drills becomes a series, which outlasts a reload", async (page) => {
  await open(page, `${SMALL}&mode=practice`);
  const games =
    '[White "<b>Réti</b>"]\r\n[FEN "k3/2K1/4/3R w"]\r\n\r\n{White to play and win} 1. Ra1# *\r\n\r\n[FEN "k3/4/4/1NKN b"]\r\n*';
  await choose(page, "#drills-file", "drills.pgn", Buffer.from(games, "latin1"));
  await shows(page, "k3/2K1/4/3R w - - 0 1");
  assert.equal(await page.inputValue("#drill"), "Drill 1: <b>Réti</b> - ?");
  await page.reload();
  await sees(page, "#drills-note", "drills.pgn has 2 drills.");
  await page.click("#next-drill");
  await sees(page, HEADLINE, "Hold the draw with Black");
  assert.equal(await page.getAttribute("#next-drill", "aria-disabled"), "true");
  await drop(page, "#drill", "notes.txt", Buffer.from("nothing here"));
  await sees(page, "#drills .error", "notes.txt holds no position");
  await drop(page, "#drill", "drills.epd", Buffer.from('\ufeffk2/2Q/1K1 w - - id "one";\n3/3/3 w', "utf16le"));
  await sees(page, "#drills-note", "drills.epd has 1 drill. Left out line 2: missing king");
});
