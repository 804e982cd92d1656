/** Opening a position: from the field, from the lists, and while another is being solved. */

import assert from "node:assert/strict";
import { addressNames, GAME, HEADLINE, men, move, paste, shows, SMALL_FEN } from "./explorer";
import { open, sees, SMALL, stage, visit } from "./visit";
import { progress, release, requests, untilHeld, watchWorkers } from "./workers";

visit("the field reads links from Lichess, chess.com and the page itself", async (page) => {
  await open(page);
  const fen = "8/8/8/8/1k6/8/K1p5/8 b - - 3 61";
  for (const link of [
    "https://lichess.org/analysis/standard/8/8/8/8/1k6/8/K1p5/8_b_-_-_3_61",
    `chess.com/analysis?fen=${encodeURIComponent(fen)}&tab=analysis`,
    `${stage.url}?fen=${fen.replaceAll(" ", "_")}#chess`,
  ]) {
    await paste(page, link);
    await shows(page, fen);
    assert.equal(await page.textContent(HEADLINE), "Black mates in 4");
    await paste(page, SMALL_FEN);
    await shows(page, SMALL_FEN);
  }
});

visit("a bad FEN gets a message beside the field, and the board stays", async (page) => {
  await open(page);
  const cases = {
    "8/8/8 w": "Missing king",
    "k7/8/8/8/8/8/8/R6K w": "Wrong side in check",
    "3/kK1/2R w": "The kings touch",
    "<b>bold</b> w": "Malformed FEN",
    "": "No position was given",
  };
  for (const [fen, cause] of Object.entries(cases)) {
    await paste(page, fen);
    await sees(page, "#fen-error", cause);
    assert.equal(await page.locator("#fen[aria-invalid=true]").count(), 1);
    assert.equal(await page.locator("#explorer-game .piece").count(), 3);
  }
  await paste(page, " k2/2Q/1K1 b ");
  await sees(page, "#explorer-game .headline", "Stalemate");
  assert.equal(await page.textContent("#fen-error"), "");
});

visit("a bad URL gets its message as text, and the explorer still opens", async (page) => {
  await open(page, `?fen=${encodeURIComponent("k2/2Q/1K1 <b>bold</b>")}`);
  await sees(page, "#fen-error", /address could not be opened.*<b>bold<\/b>/);
  assert.equal(await page.locator("#fen-error *").count(), 0);
  assert.equal(await page.locator("#explorer-game .square").count(), 64);
});

visit("Open, or Enter, on the position that is there keeps its moves", async (page) => {
  await open(page);
  await move(page, GAME, "d1", "d3");
  const fen = "k3/3R/2K1/4 b - - 1 1";
  await shows(page, fen);
  await page.click("#open");
  await page.press("#fen", "Enter");
  await paste(page, ` ${fen} `);
  await shows(page, fen);
  assert.match((await page.textContent(`${GAME} .line`)) ?? "", /Rd3/);
});

visit("a click in the field selects it, and a second one places the caret", async (page) => {
  await open(page);
  await page.click("#fen");
  await page.keyboard.type("k2/2Q/1K1 w\n");
  await shows(page, "k2/2Q/1K1 w - - 0 1");
  const selected = (): Promise<number> =>
    page.locator("#fen").evaluate((it: HTMLInputElement) => (it.selectionEnd ?? 0) - (it.selectionStart ?? 0));
  await page.click("#fen", { position: { x: 30, y: 20 } });
  assert.equal(await selected(), 19);
  await page.click("#fen");
  await page.waitForFunction(() => {
    const field = document.querySelector<HTMLInputElement>("#fen");
    return field?.selectionStart === field?.selectionEnd;
  });
});

visit("Play it out leaves alone what is being typed", async (page) => {
  await open(page);
  await page.click(`${GAME} .play-out`);
  await page.fill("#fen", "8/8/half");
  await sees(page, `${GAME} .line`, /2\./);
  assert.equal(await page.inputValue("#fen"), "8/8/half");
  await page.press("#fen", "Escape");
  assert.match(await page.inputValue("#fen"), / [wb] - - /);
});

visit("the explorer opens an ending at its deepest, with histogram", async (page) => {
  await open(page, "");
  await sees(page, "#explorer-game .headline", "White mates in 33");
  assert.equal(page.url(), stage.url);
  await page.selectOption("#ending", "KRvK");
  await sees(page, HEADLINE, "White mates in 16");
  assert.equal(await page.locator("#histogram .slot").count(), 33);
  assert.equal(await page.locator("#histogram .slot:last-child.here").count(), 1);
});

visit("the histogram has a scale, and its counts can be read without a mouse", async (page) => {
  await open(page, "?fen=4k3/8/8/8/8/8/8/R3K3_w");
  assert.deepEqual(await page.locator("#histogram .tick-label").allTextContents(), "0 5 10 15 20 25 30".split(" "));
  assert.deepEqual(await page.locator("#histogram .scale span").allTextContents(), [
    "40,000",
    "30,000",
    "20,000",
    "10,000",
    "0",
  ]);
  await page.press(".overview summary", "Enter");
  await sees(page, "#histogram-counts div", /^31 plies916$/);
});

visit("the heat map says whose move and whose win it shows", async (page) => {
  await open(page, "?fen=K3/4/2k1/3r_w");
  await page.selectOption("#heat-man", "d1");
  await sees(page, `${GAME} .heat.black-wins`, /^B\d$/);
  await sees(page, "#heat-legend", "With White to move and the black rook on each square");
  assert.equal(await page.locator(`${GAME} .heat`).count(), 16);
  assert.equal(await page.locator(`${GAME} .heat.illegal`).count(), 2);
  await move(page, GAME, "a4", "a3");
  await sees(page, "#heat-legend", "With Black to move");
  await page.locator(`${GAME} .square[aria-label*="with Black to move"]`).first().waitFor();
});

visit("a new four-man ending is solved once", async (page) => {
  await watchWorkers(page);
  await open(page, "?fen=k3r/5/5/5/1QK2_w");
  const rounds = (await progress(page)).filter(({ material }) => material === "KQvKR").map(({ rounds }) => rounds);
  assert.ok(rounds.length > 0);
  assert.deepEqual(
    rounds,
    rounds.toSorted((a, b) => a - b),
  );
});

visit("arrowing through the endings solves only the one that is chosen", async (page) => {
  await watchWorkers(page);
  await open(page);
  await page.focus("#ending");
  for (let step = 0; step < 5; step++) await page.keyboard.press("ArrowDown");
  const chosen = await page.inputValue("#ending");
  await page.keyboard.press("Enter");
  await sees(page, "#overview-title", chosen);
  const solved = (await requests(page)).flatMap((text) => /"engine","material":"(\w+)"/.exec(text)?.[1] ?? []);
  assert.deepEqual(solved, ["KRvK", chosen]);
});

visit("a cancelled solve leaves the board, the lists and the address as they were", async (page) => {
  await watchWorkers(page, /KPvKP|4p3/);
  await open(page, `?fen=${SMALL_FEN}`);
  const before = await men(page);
  const ways = [() => page.selectOption("#ending", "KPvKP"), () => paste(page, "4k3/4p3/8/8/8/8/4P3/4K3 w")];
  for (const ask of ways) {
    await page.evaluate("watch.waiting = []");
    await ask();
    await untilHeld(page);
    await page.locator("#explorer-cancel").dispatchEvent("click");
    await sees(page, "#fen-error", "The solve was cancelled.");
    assert.deepEqual([await page.inputValue("#ending"), await page.inputValue("#files")], ["KRvK", "4"]);
    await addressNames(page, SMALL_FEN);
    assert.deepEqual(await men(page), before);
  }
  await move(page, GAME, "d1", "d3");
  await sees(page, `${GAME} .line`, "Rd3");
  assert.equal(await page.textContent("#fen-error"), "");
});

visit("a solve shows its rounds, and Cancel stops it in the middle", async (page) => {
  await open(page, SMALL);
  // From inside the page, so that the click is in time however fast the machine is.
  await page.locator("#explorer-progress").evaluate((progress) => {
    new MutationObserver(() => {
      if (/^Solving \w+, round/.test(progress.textContent))
        document.querySelector<HTMLElement>("#explorer-cancel")?.click();
    }).observe(progress, { childList: true });
  });
  await paste(page, "4k3/4p3/8/8/8/8/4P3/4K3 w");
  await sees(page, "#fen-error", "The solve was cancelled.");
  await shows(page, SMALL_FEN);
  assert.equal(await page.textContent("#explorer-progress"), "");
});

visit("a position does not wait for the solve of one that was asked for before it", async (page) => {
  await watchWorkers(page, /3QK3/);
  await page.goto(`${stage.url}?fen=4k3/8/8/8/8/8/8/3QK3_w`);
  await untilHeld(page);
  await paste(page, "k2/2Q/1K1 b");
  await sees(page, HEADLINE, "Stalemate");
  await release(page);
  await addressNames(page, "k2/2Q/1K1 b - - 0 1");
});
