/** The run, the checks and the cost. */

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { figure, IS_FIREFOX } from "../tools/browser";
import { open, outcome, sees, stage, visit } from "./visit";
import { release, untilHeld, watchWorkers } from "./workers";

type Independent = Record<"won" | "lost" | "draws" | "invalid" | "unique_defence_draws", number> & {
  fingerprint: string;
};

/** The figures of KBBK on 8x8 that were computed outside this project. */
async function independentCounts(): Promise<Independent> {
  const lines = (await readFile("../xtask/evidence/independent-counts.jsonl", "utf8")).split("\n");
  return JSON.parse(lines.find((line) => /"KBBvK".*"8x8"/.test(line)) ?? "") as Independent;
}

visit("the run is cancelled, started again, and ends in the right record", async (page, context) => {
  await open(page);
  // From inside the page, so that the click comes at the first round however fast the machine is.
  await page.locator("#run-figures").evaluate((figures) => {
    new MutationObserver((_, observer) => {
      if (!/Rounds\d/.test(figures.textContent)) return;
      observer.disconnect();
      document.querySelector<HTMLElement>("#run .cancel")?.click();
    }).observe(figures, { childList: true });
  });
  await page.click("#run .start");
  assert.equal(await outcome(page, "#run"), "stopped: Cancelled.");
  assert.match((await figure(page, "#run-figures", "Workers in use")) ?? "", /^0 of/);
  assert.ok(await page.isHidden("#record"));

  await page.click("#run .start");
  assert.match(await outcome(page, "#run"), /^pass/);
  const expected = await independentCounts();
  const { won, lost, draws, invalid, unique_defence_draws } = expected;
  const figures = {
    Won: won,
    Lost: lost,
    Draws: draws,
    Invalid: invalid,
    "Unique-defence draws": unique_defence_draws,
    "Audit violations": 0,
  };
  for (const [label, value] of Object.entries(figures)) {
    assert.equal(await figure(page, "#record-figures", label), value.toLocaleString("en"), label);
  }
  assert.equal(await page.textContent("#record-fingerprint"), expected.fingerprint);
  assert.match(await outcome(page, "#decomposition"), /^pass/);
  assert.match(await outcome(page, "#battery"), /^pass/);
  assert.match((await figure(page, "#cost-figures", "Operations")) ?? "", /^[1-9]/);

  await context.test("which is downloaded", { skip: IS_FIREFOX && "its driver reports no download" }, async () => {
    const [download] = await Promise.all([page.waitForEvent("download"), page.click("#record-download")]);
    const record = await readFile(await download.path());
    assert.equal(record.length, 640);
    assert.equal(record.readUInt32LE(0), 0x41573034);
    assert.ok(record.includes(Buffer.from(expected.fingerprint, "hex")));
  });
});

visit("the battery is green, and red with a broken reference", async (page) => {
  await open(page);
  await page.click("#run-battery");
  assert.match(await outcome(page, "#battery"), /^pass: All 11 rows of the first battery agree/);
  assert.equal(await page.locator("#battery tr.pass").count(), 11);

  assert.equal(await page.inputValue("#wrong-rule"), "stalemate-as-mate");
  await page.click("#run-control");
  assert.match(await outcome(page, "#battery"), /^fail: .* is caught/);
  const [engine, broken] = await page.locator("#battery tr.fail").first().locator("code").allTextContents();
  assert.notEqual(engine, broken);
  await sees(page, "#battery tr.fail small", /^Draws: [\d,]+ against [\d,]+$/);
  await sees(page, "#battery tr.fail small", /^Histogram, first at 0 plies: [\d,]+ against [\d,]+$/);
});

visit("a verdict names its rule, whichever is chosen afterwards", async (page) => {
  await open(page);
  await page.selectOption("#wrong-rule", { label: "kings may touch" });
  await page.click("#run-control");
  await outcome(page, "#battery");
  await page.selectOption("#wrong-rule", { label: "no en passant" });
  assert.match(await outcome(page, "#battery"), /“kings may touch” is caught: 11 of the 11 rows of the first battery/);
  await sees(page, "#battery caption", "kings may touch");
});

visit("the second battery is green against the sound reference", async (page) => {
  await open(page);
  await page.selectOption("#which-battery", { index: 1 });
  await sees(page, "#battery caption", "The second battery, against the sound reference");
  await page.click("#run-battery");
  // The last row alone takes the reference longer than all the others.
  const rows = page.locator("#battery tbody tr:not(:last-child)");
  for (const row of await rows.all()) await row.locator(".badge:not(.busy)").waitFor();
  assert.deepEqual(new Set(await rows.locator(".badge").allTextContents()), new Set(["Agree"]));
});

visit("the list of batteries names the one in the table, and the cost is that of its run", async (page) => {
  await watchWorkers(page);
  await open(page);
  await page.selectOption("#which-battery", { index: 1 });
  await page.click("#run-control");
  await outcome(page, "#battery");
  assert.match(await page.inputValue("#which-battery"), /^first/);
  await sees(page, "#battery-cost", "for the first battery");
  await page.click("#race .start");
  await outcome(page, "#race");
  await page.evaluate("watch.held = /engine/");
  for (const [start, figures] of Object.entries({ "#race .start": "#race-figures", "#run-battery": "#battery-cost" })) {
    await page.click(start);
    assert.doesNotMatch((await page.textContent(figures)) ?? "", /\d/);
  }
});

visit("a row says that it is running, and then that it was stopped", async (page) => {
  const states = async (): Promise<Set<string>> =>
    new Set(await page.locator("#battery td:last-child").allTextContents());
  await watchWorkers(page, /"call":"engine"/);
  await open(page);
  await page.click("#run-battery");
  assert.deepEqual(await states(), new Set(["Running"]));
  await page.click("#battery .cancel");
  await outcome(page, "#battery");
  assert.deepEqual(await states(), new Set(["Stopped"]));
});

visit("Cancel ends work that is still waiting for a worker", async (page) => {
  await watchWorkers(page, /"call":"engine"/);
  await open(page);
  await page.click("#run-battery");
  await untilHeld(page);
  await page.click("#race .start");
  await page.click("#race .cancel");
  assert.equal(await outcome(page, "#race"), "stopped: Cancelled.");
  await release(page);
  assert.match(await outcome(page, "#battery"), /^pass/);
});

visit("a wrong rule that changes no fingerprint is caught by the counts", async (page) => {
  await open(page);
  await page.selectOption("#wrong-rule", "no-dead-positions");
  await page.click("#run-control");
  assert.match(await outcome(page, "#battery"), /^fail/);
  assert.equal(await page.textContent("#battery tr.fail td:last-child small"), "Unique-defence draws: 0 against 176");
});

visit("both implementations are timed on the slice", async (page) => {
  await open(page);
  await page.click("#race .start");
  assert.match(await outcome(page, "#race"), /^pass/);
  assert.equal(await figure(page, "#race-figures", "Slice fraction"), "2.27%");
  await sees(page, "#race-figures", "an extrapolation");
});

visit("the hash shown is that of the bytes that were loaded", async (page) => {
  // An empty custom section changes the bytes and nothing else.
  const served = Buffer.concat([await readFile(join(stage.folder, "fourmen.wasm")), Buffer.from([0, 1, 0])]);
  await page.route("**/fourmen.wasm", (route) => route.fulfill({ body: served }));
  await open(page);
  assert.equal(await page.textContent("#binary-hash"), createHash("sha256").update(served).digest("hex"));
});
