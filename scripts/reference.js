// Writes the manual's pages of verbs and hooks from their declarations, in the built package: npm run reference.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createEngine } from "../dist/src/index.js";
import { catalogue } from "../dist/src/tools/common/catalogue.js";

const root = join(import.meta.dirname, "..");
const NOTICE = "<!-- Written by scripts/reference.js. Change the declarations, and run: npm run reference -->";
const PHASES = ["instead", "check", "before", "given", "after"];

async function loadEverything() {
  const { Standard } = await import("../dist/lib/standard/index.js");
  const names = readdirSync(join(root, "lib")).filter((name) => name !== "standard");
  const libraries = await Promise.all(names.map((name) => import(`../dist/lib/${name}/index.js`)));
  const isModule = (value) => value?.hooks !== undefined || /^class /.test(typeof value === "function" ? value : "");
  const standard = createEngine({ modules: [Standard] });
  const engine = createEngine({ modules: [Standard, ...libraries.flatMap(Object.values).filter(isModule)] });
  return { engine, standard: new Set(standard.modules.map(({ name }) => name)) };
}

/** By hook, the comment above its declaration. */
function comments() {
  const files = ["src", "lib"].flatMap((top) =>
    readdirSync(join(root, top), { recursive: true }).flatMap((name) =>
      name.endsWith(".ts") ? join(root, top, name) : [],
    ),
  );
  const above = /\/\*\* (.*) \*\/\n *(\w+)(?::| =) (?:stackedH|h)ook\(/g;
  const found = files.flatMap((file) => [...readFileSync(file, "utf8").matchAll(above)]);
  return new Map(found.map(([, comment, name]) => [name, comment]));
}

const code = (text) => `\`${text}\``;
const showForm = (form) => form.map(({ name, kind }) => `${name}: ${kind}`).join(", ");

function stockRules(rules, name) {
  return PHASES.flatMap((phase) => {
    const ids = rules.filter((rule) => rule.function === name && rule.phase === phase).map(({ id }) => id);
    return ids.length > 0 ? `- ${phase}: ${[...new Set(ids)].map(code).join(", ")}` : [];
  });
}

export async function referencePages() {
  const { engine, standard } = await loadEverything();
  const [rules, described] = [catalogue(engine), comments()];
  const declared = (isVerb) => {
    const all = engine.modules.flatMap(({ name: module, definition }) =>
      Object.entries(definition.hooks ?? {}).map(([name, signature]) => ({ name, module, definition, signature })),
    );
    const byName = new Map();
    for (const one of all)
      if (one.signature.isVerb === isVerb) byName.set(one.name, [...(byName.get(one.name) ?? []), one]);
    return [...byName].sort(([one], [other]) => one.localeCompare(other, "en"));
  };
  const from = ({ module }) => (standard.has(module) ? "" : ` From the library module ${code(module)}.`);

  const hooks = declared(false).map(([name, [first]]) => {
    const { forms, result, isStacked } = first.signature;
    const signature = `${name}(${showForm(forms[0])})${result === "void" ? "" : ` -> ${result}`}`;
    if (!described.has(name)) throw new Error(`The hook ${name} needs a comment of one line.`);
    const about = `${described.get(name)}${isStacked ? " Every given runs." : ""}${from(first)}`;
    return [`### ${name}`, code(signature), about, stockRules(rules, name).join("\n")];
  });

  const verbs = declared(true).map(([name, all]) => {
    const signatures = all.map(({ signature }) => signature);
    const forms =
      signatures.findLast(({ ruleForms }) => ruleForms)?.ruleForms ?? signatures.flatMap((one) => one.forms);
    const lines = all.flatMap(({ definition }) => definition.grammar[name]).map((line) => line.line ?? line);
    const needs = all.map(({ definition }) => definition.verbs?.[name]?.needs).findLast(Boolean);
    const isOutOfWorld = all.some(({ definition }) => definition.outOfWorld.includes(name));
    const takes = [...new Set(forms.map((form) => code(`${name}(${showForm(form)})`)))].join(" or ");
    const notes = `${needs ? ` Needs: ${needs.join(", ")}.` : ""}${isOutOfWorld ? " Out of world." : ""}${from(all[0])}`;
    const facts = [`- typed: ${lines.map(code).join(", ")}`, ...stockRules(rules, name)];
    return [`### ${name}`, `${takes}.${notes}`, facts.join("\n")];
  });

  const page = (title, intro, entries) =>
    `${[`# ${title}`, NOTICE, intro, ...entries.flat()].filter(Boolean).join("\n\n")}\n`;
  return {
    "docs/reference/verbs.md": page(
      "Every verb",
      `Each action that comes with Rulewright: its parameters, how it is typed, and its stock rules in running order. Use the
parameters' names in [guards](rules.md#named-guards) and templates, and a rule's id to
[replace or remove it](rules.md#composition). [Actions](actions.md#the-standard-actions) says in brief what each does.`,
      verbs,
    ),
    "docs/reference/hooks.md": page(
      "Every hook",
      `A hook is a question that Rulewright asks of your rules, or a moment that it tells them of. Answer one with a \`@given\`.
Each is shown with its [parameters and result](rules.md#hooks), and its stock rules in running order. A kind that ends
in \`?\` may be missing.`,
      hooks,
    ),
  };
}

if (process.argv[1] === import.meta.filename)
  for (const [path, text] of Object.entries(await referencePages())) writeFileSync(join(root, path), text);
