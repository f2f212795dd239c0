import { buildSync } from "esbuild";
import { Window } from "happy-dom";
import { world } from "rulewright";
import { compile } from "svelte/compiler";
import { derived, get } from "svelte/store";
import { expect, onTestFinished, test, vi } from "vitest";
import { arena, Health } from "./support.ts";

/** Bundles a module for a browser and runs it with a DOM, so that neither framework's globals reach other tests. */
function inPage(contents: string) {
  const window = new Window();
  const { document, navigator, Node, Element, Text, Comment, HTMLElement } = window;
  const complaints = [];
  const complain = (...words) => complaints.push(words);
  const globals = {
    ...{ window, document, navigator, Node, Element, Text, Comment, HTMLElement },
    console: { ...console, warn: complain, error: complain },
  };
  const { outputFiles } = buildSync({
    stdin: { contents, resolveDir: import.meta.dirname },
    bundle: true,
    globalName: "page",
    define: { "process.env.NODE_ENV": '"development"', IS_REACT_ACT_ENVIRONMENT: "false" },
    write: false,
  });
  onTestFinished(() => window.happyDOM.close());
  const page = new Function(...Object.keys(globals), `${outputFiles[0].text}return page;`)(...Object.values(globals));
  return { page, target: document.body.appendChild(document.createElement("main")), complaints };
}

const REACT = `
  import { createElement, StrictMode, useSyncExternalStore } from "react";
  import { flushSync } from "react-dom";
  import { createRoot } from "react-dom/client";

  export const flush = flushSync;
  export function show(target, props) {
    function Ann({ ann, hit, onDraw }) {
      const { points } = useSyncExternalStore(ann.subscribe, ann.get);
      onDraw();
      return createElement("button", { onClick: hit }, points);
    }
    const root = createRoot(target);
    flushSync(() => root.render(createElement(StrictMode, null, createElement(Ann, props))));
    return () => root.unmount();
  }`;

const COMPONENT = `
  <script>
    const { ann, hit, onDraw } = $props();
    $effect(() => onDraw($ann));
  </script>
  <button onclick={hit}>{$ann.points}</button>`;

const SVELTE = `
  ${compile(COMPONENT, { filename: "Ann.svelte" }).js.code}
  import { flushSync, mount, unmount } from "svelte";

  export const flush = flushSync;
  export function show(target, props) {
    const app = mount(Ann, { target, props });
    flushSync();
    return () => unmount(app);
  }`;

test.each([
  ["React", REACT],
  ["Svelte", SVELTE],
])("a %s component draws each change and no more, and lets go when it is removed", async (_, source) => {
  const { page, target, complaints } = inPage(source);
  const engine = arena();
  const read = vi.fn(() => ({ ...world.require("ann").get(Health) }));
  const hit = () => engine.execute("strike", { id: "ann", sides: 1 });
  const onDraw = vi.fn();
  const remove = page.show(target, { ann: engine.watch(read), hit, onDraw });
  const after = (work) => {
    onDraw.mockClear();
    page.flush(work);
    return [target.textContent, onDraw.mock.calls.length > 0];
  };
  expect(target.textContent).toBe("50");
  engine.checkpoint();
  expect(after(() => target.querySelector("button").click())).toEqual(["49", true]);
  expect(after(() => engine.simulate(hit))).toEqual(["49", false]);
  expect(after(() => engine.execute("strike", { id: "bob" }))).toEqual(["49", false]);
  expect(after(() => engine.undo())).toEqual(["50", true]);

  await remove();
  read.mockClear();
  hit();
  expect([read.mock.calls, complaints]).toEqual([[], []]);
});

test("a Svelte store derived from two watches never sees one changed without the other", () => {
  const engine = arena();
  const [ann, bob] = ["ann", "bob"].map((id) => engine.watch(() => world.require(id).get(Health).points));
  const gaps = [];
  derived([ann, bob], ([one, other]) => [one - other]).subscribe(([gap]) => gaps.push(gap));
  engine.batch(
    ["ann", "bob"].map((id) => ({ key: "strike", params: { id, sides: 1 } })),
    { atomic: true },
  );
  expect([gaps, get(ann)]).toEqual([[0, 0], 49]);
});
