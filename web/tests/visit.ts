/** What every end-to-end test shares: one browser, and a fresh visit that must stay clean. */

import assert from "node:assert/strict";
import { after, before, test, type TestContext } from "node:test";
import type { BrowserContext, BrowserContextOptions, Page } from "playwright-core";
import { openStage, type Stage } from "../tools/browser";

/** Generous, for a busy machine: no test here judges speed. A lower one makes a failure show sooner. */
const PATIENCE_MILLIS = Number(process.env.FOURMEN_PATIENCE ?? 180_000);

export let stage: Stage;
before(async () => (stage = await openStage()));
after(() => stage.close());

export const DESKTOP: BrowserContextOptions = {};
export const PHONE: BrowserContextOptions = { viewport: { width: 320, height: 568 }, hasTouch: true };
/** One window for each kind of screen: a new window costs more than most tests do. */
const windows = new Map<BrowserContextOptions, BrowserContext>();

async function newTab(screen: BrowserContextOptions): Promise<Page> {
  let window = windows.get(screen);
  if (!window) {
    windows.set(screen, (window = await stage.browser.newContext(screen)));
    // It closes with its last tab.
    await window.newPage();
  }
  return window.newPage();
}

/** A test in a new tab. It fails too on an uncaught error, a refused resource or a request to another site. */
export function visit(name: string, body: (page: Page, context: TestContext) => Promise<void>, screen = DESKTOP): void {
  test(name, async (context) => {
    const page = await newTab(screen);
    page.setDefaultTimeout(PATIENCE_MILLIS);
    const problems: string[] = [];
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) problems.push(message.text());
    });
    page.on("request", (request) => {
      if (request.url().startsWith("http") && !request.url().startsWith(stage.url)) problems.push(request.url());
    });
    try {
      await body(page, context);
    } finally {
      await page.close();
    }
    assert.deepEqual(problems, []);
  });
}

/** An ending so small that the explorer's first solve costs the other tests nothing. */
export const SMALL = "?fen=k3/4/2K1/3R_w";

/** Loads the page, and waits until the explorer has answered or the page has said that it cannot start. */
export async function open(page: Page, suffix = SMALL, base = stage.url): Promise<void> {
  await page.goto(base + suffix);
  const answered = page.locator("#explorer-game .headline", { hasText: /^(?!Solving)./ });
  await page.locator("#failure:not(:empty)").or(answered).first().waitFor({ state: "attached" });
  assert.equal(await page.textContent("#failure"), "");
}

export async function sees(page: Page, selector: string, text: string | RegExp): Promise<void> {
  await page.locator(selector, { hasText: text }).first().waitFor();
}

/** Waits for the task in `section` to end, and returns its state and words, such as `pass: All 11 rows agree`. */
export function outcome(page: Page, section: string): Promise<string> {
  const badge = page.locator(`${section} .status .badge:not(.busy)`);
  return badge.evaluate((element) => `${String(element.classList[1])}: ${element.textContent}`);
}

/** Whether the middle of the element is on the screen, and not under the masthead. */
export function isInView(page: Page, selector: string): Promise<boolean> {
  return page.locator(selector).evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });
}

/** Gives a file to the chooser `input`. */
export async function choose(page: Page, input: string, name: string, bytes: Buffer): Promise<void> {
  await hand(page, input, name, bytes, "change");
}

export async function drop(page: Page, target: string, name: string, bytes: Buffer): Promise<void> {
  await hand(page, target, name, bytes, "drop");
}

/** From inside the page, which both browsers' drivers can do. */
function hand(page: Page, selector: string, name: string, bytes: Buffer, type: "change" | "drop"): Promise<void> {
  return page.locator(selector).evaluate(
    (target, { name, bytes, type }) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
      if (target instanceof HTMLInputElement) target.files = dataTransfer.files;
      target.dispatchEvent(Object.assign(new Event(type, { bubbles: true }), { dataTransfer }));
    },
    { name, bytes: [...bytes], type },
  );
}
