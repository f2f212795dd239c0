// Bundles `play` and `replay`, since Node takes longer to load hundreds of modules than a game takes to open.
// What a game imports is an entry point too, and code splitting leaves one copy of all that they share.
import { chmodSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

/** As deep as dist/src/node, so that paths from `import.meta.url` lead to the same places. */
const OUT = "dist/src/command";

const { compilerOptions } = JSON.parse(readFileSync("tsconfig.json", "utf8"));
const foldersIn = (parent) => readdirSync(parent).filter((name) => existsSync(join(parent, name, "index.ts")));
const specifiers = [
  ...["rulewright", "rulewright/story", "rulewright/host", "zod", "zod/v4", "zod/v4/core"],
  "rulewright/game/kitchen",
  ...foldersIn("lib").map((name) => `rulewright/lib/${name}`),
];

/** src/node/own-modules.ts finds them by these names. */
const entryPoints = [
  { in: "src/cli/play-main.ts", out: "main" },
  ...specifiers.map((specifier) => ({ in: specifier, out: specifier.replaceAll("/", "-") })),
  ...foldersIn("game").map((name) => ({ in: `game/${name}/index.ts`, out: `game-${name}` })),
];

function licenceOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  const texts = files.map((file) => readFileSync(join(folder, file), "utf8").trim());
  return [`${name} ${version} (${license})`, ...texts].join("\n\n");
}

const { metafile } = await build({
  entryPoints,
  outdir: OUT,
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  external: ["esbuild"],
  metafile: true,
  tsconfigRaw: { compilerOptions: { ...compilerOptions, experimentalDecorators: true } },
  // A CommonJS package, once bundled, still requires Node's own modules.
  banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
});

const packages = Object.keys(metafile.inputs).flatMap((file) => file.match(/^.*node_modules\/(?:@.*?\/)?[^/]+/) ?? []);
writeFileSync(join(OUT, "NOTICES.txt"), `${[...new Set(packages)].sort().map(licenceOf).join("\n\n----\n\n")}\n`);
chmodSync("dist/src/cli/bin.cjs", 0o755);
