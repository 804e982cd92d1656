/** `build SITE`: bundles the page into the folder SITE, which already holds `fourmen.wasm`. */

import { appendFile, copyFile, readFile } from "node:fs/promises";
import { join } from "node:path";
import { build, type BuildOptions } from "esbuild";
import manifest from "../package.json";
import { argument } from "./argument";

const site = argument("SITE");
// Classic scripts, because a page opened from disk may not load modules.
const common = {
  bundle: true,
  minify: true,
  format: "iife",
  target: "es2022",
  logLevel: "warning",
} satisfies BuildOptions;

const worker = await build({ ...common, entryPoints: ["page/solver/worker.ts"], write: false });
await build({
  ...common,
  entryPoints: [
    { in: "page/main.ts", out: "page" },
    { in: "page/theme.ts", out: "theme" },
    { in: "page/solver/embedded.ts", out: "embedded" },
    { in: "page/styles/page.css", out: "page" },
  ],
  outdir: site,
  loader: { ".woff2": "file" },
  define: {
    WORKER_SOURCE: JSON.stringify(worker.outputFiles[0]?.text),
    WASM_BASE64: JSON.stringify(await readFile(join(site, "fourmen.wasm"), "base64")),
  },
});
for (const file of ["index.html", "icon.svg"]) await copyFile(join("page", file), join(site, file));
for (const [name, version] of Object.entries(manifest.dependencies)) {
  const licence = await readFile(join("node_modules", name, "LICENSE"), "utf8");
  await appendFile(join(site, "licences.txt"), `\n\n==== ${name} ${version} ====\n\n${licence}`);
}
