/** `ask WASM`: puts a JSON array of requests on standard input to the module, and prints the array of its answers. */

import { readFile } from "node:fs/promises";
import { json } from "node:stream/consumers";
import { instantiate, type Request } from "../page/solver/instance";
import { argument } from "./argument";

const answers: unknown[] = [];
const run = instantiate(await WebAssembly.compile(await readFile(argument("WASM"))), (message) => {
  if ("answer" in message) answers.push(message.answer);
  else if (!("note" in message)) throw new Error(JSON.stringify(message));
});
for (const request of (await json(process.stdin)) as Request[]) run(request);
console.log(JSON.stringify(answers));
