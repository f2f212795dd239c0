import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const root = fileURLToPath(new URL(".", import.meta.url));
const alias = [
  { find: /^rulewright$/, replacement: `${root}src/index.ts` },
  { find: /^rulewright\/story$/, replacement: `${root}src/story.ts` },
  { find: /^rulewright\/agents$/, replacement: `${root}src/environment/index.ts` },
  { find: /^rulewright\/host$/, replacement: `${root}src/host/index.ts` },
  { find: /^rulewright\/server$/, replacement: `${root}src/server/index.ts` },
  { find: /^rulewright\/tools$/, replacement: `${root}src/tools.ts` },
  { find: /^rulewright\/lib\/(.+)$/, replacement: `${root}lib/$1/index.ts` },
];

/** These run the built command, open ports, or play at random for long. */
const SLOW = [
  "test/{cli,fuzz,package,released,server,tools,types}/**/*.test.ts",
  "test/games/{delve,frontier,kitchen,loaded-once,offers,proofs,random,scry}.test.ts",
  "test/project/{examples,exports,reference}.test.ts",
  "test/shared/games.test.ts",
  "test/{agents/exact,agents/legal,commands/stages,host/patches,host/transports,rules/properties,session/resume}.test.ts",
];

const LONG = { name: "long", description: "In a file of quick tests, one that is left to the slow tier." };

function project(name: string, test: object, experimentalDecorators = false) {
  return {
    resolve: { alias },
    esbuild: {
      target: "es2022",
      tsconfigRaw: { compilerOptions: { experimentalDecorators, useDefineForClassFields: false } },
    },
    test: { name, tags: [LONG], testTimeout: 120_000, expect: { poll: { timeout: 15_000 } }, ...test },
  };
}

// The quick tests share a process, since loading the sources anew for each file would take longer than running them.
const quick = { exclude: ["**/node_modules/**", "test/system/**", ...SLOW], isolate: false };

export default defineConfig({
  test: {
    projects: [
      project("quick", { ...quick, include: ["test/**/*.test.ts"] }),
      project("quick, with experimentalDecorators", { ...quick, include: ["test/rules/**/*.test.ts"] }, true),
      project("slow", { include: SLOW, exclude: ["**/node_modules/**"] }),
      project("slow, with experimentalDecorators", { include: ["test/rules/properties.test.ts"] }, true),
    ],
  },
});
