// Joins the module, the scripts and the styles into one page: `tsx build.ts MODULE.wasm PAGE.html`.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { type BuildOptions, buildSync } from "esbuild";
import { dependencies } from "./package.json";

const MOST_BYTES = 6_000_000;
const ROOT = "../..";

function bundle(entry: string, options: BuildOptions = {}): string {
  const { outputFiles } = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    target: "es2023",
    ...options,
    write: false,
  });
  return outputFiles.map(({ text }) => text).join("");
}

function thumbnails(): Record<string, string> {
  const names = readdirSync(`${ROOT}/programs`).filter((name) => /^\w+\.png$/.test(name));
  const url = (name: string): string =>
    `data:image/png;base64,${readFileSync(`${ROOT}/programs/${name}`, "base64")}`;
  return Object.fromEntries(names.map((name) => [name.replace(".png", ""), url(name)]));
}

function licenceIn(folder: string): string {
  return `${folder}/${readdirSync(folder).find((name) => /^LICEN[CS]E/.test(name))}`;
}

function licences(): string {
  const files = [
    ["typein", `${ROOT}/LICENSE`],
    ["GNU Unifont", `${ROOT}/LICENSE-OFL`],
    ...Object.keys(dependencies).map((name) => [name, licenceIn(`node_modules/${name}`)]),
  ];
  const texts = files.map(([name, path = ""]) => `${name}\n\n${readFileSync(path, "utf8")}`);
  return texts.join("\n\n").replaceAll("&", "&amp;").replaceAll("<", "&lt;");
}

const [module, output] = process.argv.slice(2);
if (!module || !output) throw new Error("name the module, and the page to write");

const script = bundle("page/main.ts", {
  define: {
    WORKER_SOURCE: JSON.stringify(bundle("page/worker.ts")),
    THUMBNAILS: JSON.stringify(thumbnails()),
  },
});
const styles = ["style", "welcome", "project"].map((name) => bundle(`page/${name}.css`));
const core = gzipSync(readFileSync(module), { level: 9 }).toString("base64url");
// The browser itself then refuses any request to a network, and any script but ours.
const policy = [
  "default-src 'none'",
  `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}' 'wasm-unsafe-eval'`,
  "worker-src blob:",
  "style-src 'unsafe-inline'",
  "img-src data:",
];
const parts: Record<string, string> = {
  "%policy%": policy.join("; "),
  "<!--style-->": `<style>${styles.join("")}</style>`,
  "<!--licences-->": licences(),
  "<!--scripts-->": `<script id="core" type="text/plain">${core}</script><script>${script}</script>`,
};
const template = readFileSync("page/index.html", "utf8");
const page = template.replace(/%policy%|<!--\w+-->/g, (name) => parts[name] ?? name);
const size = Buffer.byteLength(page);
if (size > MOST_BYTES) throw new Error(`the page has ${size} bytes, and may have ${MOST_BYTES}`);
writeFileSync(output, page);
console.log(`${output}: ${size} bytes`);
