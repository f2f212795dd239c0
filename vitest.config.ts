import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const root = fileURLToPath(new URL(".", import.meta.url));
const alias = [
  { find: /^rulewright$/, replacement: `${root}src/index.ts` },
  { find: /^rulewright\/story$/, replacement: `${root}src/story.ts` },
  { find: /^rulewright\/host$/, replacement: `${root}src/host/index.ts` },
  { find: /^rulewright\/server$/, replacement: `${root}src/server/index.ts` },
  { find: /^rulewright\/tools$/, replacement: `${root}src/tools.ts` },
  { find: /^rulewright\/lib\/(.+)$/, replacement: `${root}lib/$1/index.ts` },
];

// Tests leave the user's cache folder alone.
process.env.XDG_CACHE_HOME = `${root}node_modules/.cache`;

function project(name: string, include: string, experimentalDecorators: boolean) {
  return {
    resolve: { alias },
    esbuild: {
      target: "es2022",
      tsconfigRaw: { compilerOptions: { experimentalDecorators, useDefineForClassFields: false } },
    },
    test: { name, include: [include], exclude: ["**/node_modules/**", "test/system/**"], testTimeout: 60_000 },
  };
}

export default defineConfig({
  test: {
    projects: [
      project("standard", "test/**/*.test.ts", false),
      project("experimentalDecorators", "test/rules/**/*.test.ts", true),
    ],
  },
});
