import { defineConfig } from "vitest/config";

const ALL = "test/system/**/*.test.ts";
const WITHOUT_BROWSER = ["test/system/colyseus.test.ts", "test/system/gym.test.ts", "test/system/kills.test.ts"];

export default defineConfig({
  test: {
    testTimeout: 90_000,
    hookTimeout: 90_000,
    expect: { poll: { timeout: 15_000 } },
    projects: [
      { extends: true, test: { name: "servers", include: WITHOUT_BROWSER } },
      ...(["chromium", "firefox"] as const).map((browser) => ({
        extends: true as const,
        test: { name: browser, include: [ALL], exclude: WITHOUT_BROWSER, provide: { browser } },
      })),
    ],
  },
});
