/** `serve SITE PORT`: serves the site until interrupted. */

import { describe } from "../page/words";
import { argument } from "./argument";
import { host } from "./host";

try {
  const { url } = await host(argument("SITE"), Number(argument("PORT", 1)));
  console.log(`Serving the page at ${url} (Ctrl-C stops it)`);
} catch (error) {
  console.error(`${describe(error)}; choose another port with --port`);
  process.exit(1);
}
