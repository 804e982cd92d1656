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
  assert.equal(await page.textContent("[data-cell='1,3']"), "2,2");
  do {
    await page.click(".winning");
    await sees(page, "#chomp .headline", /Your bite|wins?$/);
  } while ((await page.textContent("#chomp .headline")) === "Your bite");
  assert.equal(await page.textContent("#chomp .headline"), "You win");
  await sees(
    page,
    "#chomp-story li",
    "row 2, column 4. That wins: it leaves two rows with the top one a square longer",
  );
});

visit("in Chomp the computer punishes a mistake, and friends take turns", async (page) => {
  await open(page, `${SMALL}#chomp`);
  await page.click("[data-cell='2,1']");
  await sees(page, "#chomp .headline", "The computer wins");
  await sees(
    page,
    "#chomp-story li",
    /You: row 2, column 1. That loses: the answer is row 1, column 2, which leaves only the poison. Row 3, column 4 would have won/,
  );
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

visit("Chomp keeps its game in the address, through a reload and a change of size", async (page) => {
  const eaten = (count: number): Promise<unknown> =>
    page.waitForFunction((count) => document.querySelectorAll(".eaten").length === count, count);
  await open(page, `${SMALL}#chomp?against=friend`);
  for (const cell of ["4,2", "1,7"]) await page.click(`[data-cell='${cell}']`);
  assert.equal(new URL(page.url()).hash, "#chomp?size=4x7&bites=4.2_1.7&against=friend");
  await page.reload();
  await eaten(9);
  await page.selectOption("#chomp-columns", "6");
  await sees(page, "#chomp .detail", "1 later bite will come back with a larger bar");
  await page.selectOption("#chomp-columns", "8");
  await eaten(13);
  await page.click("#to-chess");
  await page.click("#to-chomp");
  await eaten(13);
  await page.evaluate("location.hash = '#chomp?size=4x7&bites=2.2_3.3'");
  await sees(page, "#chomp .error", "The bite 3.3 is of the poison, or of a square that is gone");
});
