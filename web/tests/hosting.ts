/** Where the page is opened, and what it says when something does not arrive. */

import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { isInView, open, outcome, sees, SMALL, stage, visit } from "./visit";

visit("the page works when opened from disk", async (page) => {
  await open(page, SMALL, pathToFileURL(join(stage.folder, "index.html")).href);
  await page.click("#instrument .best");
  await page.locator("#instrument .line").waitFor();
});

visit("the theme is remembered", async (page) => {
  const paper = (): Promise<string> => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await open(page);
  const first = await paper();
  await page.click("#theme");
  const chosen = await paper();
  assert.notEqual(chosen, first);
  await page.reload();
  assert.equal(await paper(), chosen);
  await page.evaluate("localStorage.clear()");
});

visit("a missing or damaged download is reported in sight of any section", async (page) => {
  const cases = {
    "could not be downloaded (HTTP status 404)": { status: 404 },
    "is damaged": { body: "not WebAssembly" },
  };
  for (const [message, response] of Object.entries(cases)) {
    await page.route("**/fourmen.wasm", (route) => route.fulfill(response));
    await page.goto("about:blank");
    await page.goto(`${stage.url}#rules`);
    await sees(page, "#failure", message);
    assert.ok(await isInView(page, "#failure"));
    assert.ok(await page.isHidden("#loading"));
  }
});

visit("a failed worker is reported, and the next attempt works", async (page) => {
  await open(page);
  await page.evaluate(`
    window.Sound = Worker;
    window.Worker = class extends Sound {
      constructor() { super(URL.createObjectURL(new Blob(["throw new Error('planted')"]))); }
    };
  `);
  await page.click("#run-battery");
  assert.match(await outcome(page, "#battery"), /^broken: A worker failed: .*planted/);
  await page.evaluate("window.Worker = Sound");
  await page.click("#run-battery");
  assert.match(await outcome(page, "#battery"), /^pass/);
});
