/** A headless browser, pointed at a copy of the site under a sub-path. */

import { cp, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Browser, chromium, firefox, type Page } from "playwright-core";
import { host } from "./host";

export const IS_FIREFOX = process.env.FOURMEN_BROWSER === "firefox";
const SUB_PATH = "school/maths/";

export interface Stage {
  browser: Browser;
  url: string;
  /** Where the copy of the site is. */
  folder: string;
  close(): Promise<void>;
}

/** Reads the site from `FOURMEN_SITE`, which `cargo xtask` sets, as it does the browser. */
export async function openStage(): Promise<Stage> {
  const root = await mkdtemp(join(tmpdir(), "fourmen-site-"));
  const folder = join(root, SUB_PATH);
  await cp(setting("FOURMEN_SITE"), folder, { recursive: true });
  const browser = await launch();
  const server = await host(root, 0);
  const close = async (): Promise<void> => {
    await Promise.all([browser.close(), server.close()]);
    await rm(root, { recursive: true });
  };
  return { browser, url: server.url + SUB_PATH, folder, close };
}

function launch(): Promise<Browser> {
  // This channel drives a stock Firefox, through WebDriver BiDi. From 1.65 on, Playwright needs a newer one than ESR 153.
  if (IS_FIREFOX) return firefox.launch({ channel: "moz-firefox", executablePath: setting("FOURMEN_FIREFOX") });
  return chromium.launch({ executablePath: setting("FOURMEN_CHROMIUM"), args: ["--disable-gpu", "--disable-quic"] });
}

/** The text of the figure labelled `label` in the list `selector`, without its note. */
export function figure(page: Page, selector: string, label: string): Promise<string | null | undefined> {
  const value = page.locator(`${selector} > div`, { has: page.locator(`dt:text-is("${label}")`) }).locator("dd");
  return value.evaluate((element) => element.firstChild?.textContent);
}

function setting(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set; run this through cargo xtask`);
  return value;
}
