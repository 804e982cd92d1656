import assert from "node:assert/strict";
import { open, sees, SMALL, visit } from "./visit";

visit("Chomp is won against the computer by following the winning bites", async (page) => {
  await open(page);
  await page.click("#to-chomp");
  await page.selectOption("#chomp-rows", "2");
  await page.selectOption("#chomp-columns", "4");
  await page.hover("[data-cell='1,3']");
  assert.equal(await page.locator(".doomed").count(), 4);
  await page.check("#chomp-hints");
  // On two rows the only winning reply leaves the top row one longer than the bottom one.
  assert.equal(await page.getAttribute(".winning", "data-cell"), "2,4");
  do {
    await page.click(".winning");
    await sees(page, "#chomp .headline", /Your bite|wins?$/);
  } while ((await page.textContent("#chomp .headline")) === "Your bite");
  assert.equal(await page.textContent("#chomp .headline"), "You win");
});

visit("in Chomp the computer punishes a mistake, and friends take turns", async (page) => {
  await open(page, `${SMALL}#chomp`);
  await page.click("[data-cell='2,1']");
  await sees(page, "#chomp .headline", "The computer wins");
  await page.click("#chomp-undo");
  assert.equal(await page.locator(".eaten").count(), 0);

  await page.check("#chomp-opponent [value=friend]");
  await page.click("[data-cell='1,1']", { force: true });
  await page.click("[data-cell='2,1']");
  assert.equal(await page.textContent("#chomp .headline"), "Player 2 to bite");
  await page.click("[data-cell='1,2']");
  assert.equal(await page.textContent("#chomp .headline"), "Player 2 wins");
});

visit("the Chomp bar numbers its rows and columns", async (page) => {
  await open(page, `${SMALL}#chomp`);
  await page.selectOption("#chomp-columns", "3");
  assert.deepEqual(await page.locator("#chomp .numbers span").allTextContents(), "1 2 3 1 2 3 4".split(" "));
});
