/** A narrow screen, and a finger in place of a mouse. */

import assert from "node:assert/strict";
import { IS_FIREFOX } from "../tools/browser";
import { isInView, open, outcome, sees, SMALL, visit } from "./visit";
import { watchWorkers } from "./workers";

const PHONE = { viewport: { width: 320, height: 568 }, hasTouch: true };

visit(
  "nothing is wider than a phone",
  async (page) => {
    const overflow = (): Promise<number> =>
      page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);
    await open(page);
    assert.equal(await overflow(), 0);
    await page.click("#run-control");
    await outcome(page, "#battery");
    await page.click(".overview summary");
    assert.equal(await overflow(), 0);
    await page.click("#edit");
    assert.equal(await overflow(), 0);
    await page.click("#to-chomp");
    await page.selectOption("#chomp-columns", "14");
    assert.equal(await overflow(), 0);
  },
  PHONE,
);

visit(
  "a phone has the section links",
  async (page) => {
    await open(page);
    await page.click(".contents [href='#checks']");
    assert.ok(await isInView(page, "#checks h2"));
  },
  PHONE,
);

visit(
  "on a phone the editor's error is in view",
  async (page) => {
    await open(page);
    await page.click("#edit");
    await page.click("#editor .clear");
    await page.click("#editor .primary");
    await sees(page, ".error", "Missing king");
    assert.ok(await isInView(page, "#explorer .error:not(:empty)"));
  },
  PHONE,
);

visit(
  "a tap that Chomp ignores dims nothing",
  async (page, context) => {
    if (IS_FIREFOX) {
      context.skip("its driver cannot tap");
      return;
    }
    await watchWorkers(page, /"rows":\[7,7,7,6\]/);
    await open(page, `${SMALL}#chomp`);
    await page.tap("[data-cell='4,7']");
    await sees(page, "#chomp .headline", "The computer to bite");
    await page.tap("[data-cell='2,2']");
    assert.equal(await page.locator(".doomed").count(), 0);
  },
  PHONE,
);
