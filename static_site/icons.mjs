// Home screens want pictures of fixed sizes:  node icons.mjs ICON.svg OUT SIZE...
import { readFileSync, writeFileSync } from "node:fs";
import { initWasm, Resvg } from "@resvg/resvg-wasm";

const [icon, out, ...sizes] = process.argv.slice(2);
await initWasm(readFileSync(new URL(import.meta.resolve("@resvg/resvg-wasm/index_bg.wasm"))));
const square = readFileSync(icon, "utf8").replace(/ rx="\d+"/, ""); // The phone rounds the corners itself.
for (const size of sizes) {
  const picture = new Resvg(square, { fitTo: { mode: "width", value: Number(size) } }).render();
  writeFileSync(`${out}/icon-${size}.png`, picture.asPng());
}
