/** A narrow screen, and a finger in place of a mouse. */

import assert from "node:assert/strict";
import { IS_FIREFOX } from "../tools/browser";
import { GAME, HEADLINE, paste, shows, square } from "./explorer";
import { isInView, open, outcome, PHONE, sees, SMALL, visit } from "./visit";
import { watchWorkers } from "./workers";

visit(
  "nothing is wider than a phone, and nothing needs hovering",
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
    await page.click("#editor .cancel");
    await page.check("#modes [value=practice]");
    await page.fill("#review-text", '[FEN "k3/4/2K1/3R w"] 1. Rd4+ Ka3 *');
    await page.click("#review .start");
    await outcome(page, "#review");
    assert.equal(await overflow(), 0);
    assert.equal(await page.locator("[title]").count(), 0, "a tooltip needs a mouse");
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

visit(
  "on a phone the result is in view with the whole board, from a link and from the field",
  async (page) => {
    const assertInView = async (): Promise<void> => {
      for (const part of [square(GAME, "a8"), square(GAME, "h1"), HEADLINE, `${GAME} .detail`])
        assert.ok(await isInView(page, part), part);
    };
    await open(page, "?fen=4k3/8/8/8/8/8/8/R3K3_w");
    await assertInView();
    await page.evaluate("scrollTo(0, 0)");
    await paste(page, "4k3/8/8/8/8/8/8/R2K4 w");
    await shows(page, "4k3/8/8/8/8/8/8/R2K4 w - - 0 1");
    await assertInView();
  },
  PHONE,
);
