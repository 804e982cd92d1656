/** Dragging a man, by mouse and by finger. */

import assert from "node:assert/strict";
import { IS_FIREFOX } from "../tools/browser";
import { centre, drag, GAME, men, shows, SMALL_FEN, square } from "./explorer";
import { open, PHONE, visit } from "./visit";

visit("a man is dragged by mouse, and goes back from where it may not go", async (page) => {
  await open(page);
  const before = await men(page);
  for (const to of ["a2", undefined]) await drag(page, GAME, "d1", to);
  assert.deepEqual(await men(page), before);
  assert.equal(await page.inputValue("#fen"), SMALL_FEN);
  assert.equal(await page.locator(`.ghost, .lifted, ${square(GAME, "a4")}.movable`).count(), 0);
  await drag(page, GAME, "d1", "d3");
  await shows(page, "k3/3R/2K1/4 b - - 1 1");
});

visit(
  "a man is dragged by finger, and the page does not scroll with it",
  async (page, context) => {
    if (IS_FIREFOX) {
      context.skip("its driver cannot touch");
      return;
    }
    await open(page);
    const [scroll, device] = [await page.evaluate("scrollY"), await page.context().newCDPSession(page)];
    for (const [type, at] of [
      ["touchStart", "d1"],
      ["touchMove", "d2"],
      ["touchMove", "d3"],
    ] as const) {
      const [x, y] = await centre(page, square(GAME, at));
      await device.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y }] });
    }
    await page.locator(".ghost .piece.white").waitFor();
    await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await shows(page, "k3/3R/2K1/4 b - - 1 1");
    assert.equal(await page.evaluate("scrollY"), scroll);
  },
  PHONE,
);
