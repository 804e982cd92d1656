/** What the tests of the explorer do again and again. */

import type { Page } from "playwright-core";
import { sees } from "./visit";

export const GAME = "#explorer-game";
export const DETAIL = `${GAME} .detail`;
export const HEADLINE = `${GAME} .headline`;
/** What `SMALL` opens. */
export const SMALL_FEN = "k3/4/2K1/3R w - - 0 1";

export const square = (game: string, name: string): string => `${game} [data-square=${name}]`;

export async function move(page: Page, game: string, from: string, to: string): Promise<void> {
  await page.click(square(game, from));
  await page.click(`${square(game, to)}:has(.target)`);
}

/** Drags a man by mouse to another square, or off the board. */
export async function drag(page: Page, game: string, from: string, to?: string): Promise<void> {
  await page.locator(`${game} .board`).scrollIntoViewIfNeeded();
  await page.hover(`${square(game, from)}.movable`);
  await page.mouse.down();
  const [x, y] = to ? await centre(page, square(game, to)) : [2, 200];
  await page.mouse.move(x, y, { steps: 3 });
  await page.mouse.up();
}

export async function centre(page: Page, selector: string): Promise<[x: number, y: number]> {
  const { x = NaN, y = NaN, width = NaN, height = NaN } = (await page.locator(selector).boundingBox()) ?? {};
  return [x + width / 2, y + height / 2];
}

/** Waits until the address has this query. */
export async function queryIs(page: Page, wanted: string): Promise<void> {
  await page.waitForFunction((wanted) => location.search === wanted, wanted);
}

export async function paste(page: Page, text: string): Promise<void> {
  await page.fill("#fen", text);
  await page.press("#fen", "Enter");
}

/** Waits until the field shows `fen` and the position is solved. */
export async function shows(page: Page, fen: string): Promise<void> {
  await page.waitForFunction((fen) => document.querySelector<HTMLInputElement>("#fen")?.value === fen, fen);
  await sees(page, HEADLINE, /^(?!Solving|Not solved)/);
}

export async function addressNames(page: Page, fen: string): Promise<void> {
  await page.waitForFunction(
    (fen) => new URLSearchParams(location.search).get("fen")?.replaceAll("_", " ") === fen,
    fen,
  );
}

/** The men that are drawn, such as `a4, black king`. */
export async function men(page: Page, game = GAME): Promise<string[]> {
  const squares = page.locator(`${game} .square:has(.piece)`);
  return (await squares.evaluateAll((all) => all.map((each) => each.ariaLabel ?? ""))).sort();
}
