/** Headless Chromium, pointed at a copy of the site under a sub-path. */

import { cp, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Browser, chromium, type Page } from "playwright-core";
import { host } from "./host";

const SUB_PATH = "school/maths/";

export interface Stage {
  browser: Browser;
  url: string;
  /** Where the copy of the site is. */
  folder: string;
  close(): Promise<void>;
}

/** Reads the site and the browser from `FOURMEN_SITE` and `FOURMEN_CHROMIUM`, which `cargo xtask` sets. */
export async function openStage(): Promise<Stage> {
  const root = await mkdtemp(join(tmpdir(), "fourmen-site-"));
  const folder = join(root, SUB_PATH);
  await cp(setting("FOURMEN_SITE"), folder, { recursive: true });
  const browser = await chromium.launch({
    executablePath: setting("FOURMEN_CHROMIUM"),
    args: ["--disable-gpu", "--disable-quic"],
  });
  const server = await host(root, 0);
  const close = async (): Promise<void> => {
    await Promise.all([browser.close(), server.close()]);
    await rm(root, { recursive: true });
  };
  return { browser, url: server.url + SUB_PATH, folder, close };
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
