/** Measures the time to a playable board, the full solve, a proof and the first download, each visit with an empty cache. */

import { readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import { figure, IS_FIREFOX, openStage, type Stage } from "./browser";

const VISITS = 5;
const LUCENA = "?fen=1K1k4/1P6/8/8/8/8/r7/2R5_w&mode=practice";

interface Visit {
  playable: number;
  solve: number;
  audit: number;
  files: string[];
}

function playableAt(page: Page): Promise<number> {
  return page.evaluate(() => performance.getEntriesByName("playable")[0]?.startTime ?? NaN);
}

async function visit({ browser, url }: Stage): Promise<Visit> {
  const page = await browser.newPage();
  page.setDefaultTimeout(300_000);
  const files = new Set<string>();
  page.on("request", (request) => {
    if (request.url().startsWith(url)) files.add(request.url() === url ? "index.html" : basename(request.url()));
  });
  await page.goto(url);
  await page.locator("#histogram .bars").waitFor();
  const playable = await playableAt(page);
  await page.click("#run .start");
  await page.locator("#run .status .pass").waitFor();
  const millis = async (label: string): Promise<number> => {
    const text = (await figure(page, "#cost-figures", label)) ?? "";
    return parseFloat(text) * (text.endsWith("ms") ? 1 : 1000);
  };
  const measured = { playable, solve: await millis("Solve"), audit: await millis("Audit"), files: [...files] };
  await page.close();
  return measured;
}

/** From a cold load, counted from when the first board is playable. */
async function proveLucena({ browser, url }: Stage): Promise<number> {
  const page = await browser.newPage();
  await page.goto(url + LUCENA);
  const proved = (): number | false =>
    document.querySelector("#explorer-game .headline")?.textContent === "Win with White" && performance.now();
  const millis = await (await page.waitForFunction(proved, null, { polling: 20, timeout: 300_000 })).jsonValue();
  const start = await playableAt(page);
  await page.close();
  return Number(millis) - start;
}

function summary(millis: number[]): string {
  const sorted = millis.map(Math.round).sort((a, b) => a - b);
  return `median ${String(sorted[Math.floor(sorted.length / 2)])} ms of ${sorted.join(", ")}`;
}

const stage = await openStage();
try {
  const visits: Visit[] = [];
  while (visits.length < VISITS) visits.push(await visit(stage));
  const proofs: number[] = [];
  while (proofs.length < VISITS) proofs.push(await proveLucena(stage));
  const files = visits[0]?.files ?? [];
  let bytes = 0;
  for (const file of files) bytes += gzipSync(await readFile(join(stage.folder, file))).length;
  console.log(`${IS_FIREFOX ? "Firefox" : "Chromium"} ${stage.browser.version()}, over loopback`);
  console.log(`playable after navigation starts  ${summary(visits.map(({ playable }) => playable))}`);
  console.log(`KBBvK 8x8 solved, before audit    ${summary(visits.map(({ solve }) => solve))}`);
  console.log(`its audit                         ${summary(visits.map(({ audit }) => audit))}`);
  console.log(`the Lucena position proved        ${summary(proofs)}`);
  console.log(`first download, gzip              ${bytes} bytes in ${files.length} files`);
} finally {
  await stage.close();
}
