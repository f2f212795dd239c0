import { describeFault } from "../../node/faults.ts";
import { didYouMean } from "../../world/suggest.ts";
import { firstOf } from "../common/wording.ts";
import type { Answer } from "./answer.ts";
import { facts, oneThing, scenes, scope, showMe, showVerb } from "./inspect.ts";
import { responses } from "./responses.ts";
import { showRule } from "./rule-index.ts";
import type { Intervention, Tool, ToolSession } from "./tool.ts";
import { explain, explainFully, TRY_WHY_NOT } from "./why.ts";
import { whyNot } from "./why-not.ts";
import { winnable } from "./winnable.ts";

const MAX_LINES_PER_VERB = 3;

/** Runs `work` as a rule would be run, and takes back whatever it does. */
function simulated(work: (rest: string) => Answer | Intervention): Tool["run"] {
  return ({ engine }, rest) =>
    engine.simulate(() => engine.transact(() => work(rest))).result ?? { text: "A rule asked a question instead." };
}

function intervention(hook: string): Tool["run"] {
  return simulated((rest) => {
    const target = oneThing(rest);
    return typeof target === "string" ? { text: target } : { hook, target: target.id };
  });
}

function why(session: ToolSession, rest: string): Answer {
  const [, word = "", more = ""] = /^(\S*)\s*(.*)$/s.exec(rest) ?? [];
  if (word.toLowerCase() === "not") {
    const line = more || session.turns.at(-1)?.reply.input;
    return line ? whyNot(session, line) : { text: "Follow WHY NOT with a command." };
  }
  const { trace, turns, rules } = session;
  if (trace === undefined) return { text: `Nothing has been played yet. ${TRY_WHY_NOT}` };
  if (rest !== "") return explainFully(trace, word.toLowerCase() === "all" ? more : rest);
  const { reply } = turns.at(-1) ?? {};
  const { text, data } = explain(trace, rules);
  const fault = reply?.errors.map(describeFault) ?? [];
  return { text: [`Why "${reply?.input}":`, text, ...fault, "/why all shows the whole tree."].join("\n"), data };
}

function rulesFor({ rules }: ToolSession, name: string): Answer {
  const all = [...rules.values()];
  const found = all.filter((rule) => rule.function.toLowerCase() === name.toLowerCase());
  const lines = found.flatMap((rule) => [showRule(rule), `  ${[...rule.guards, ...rule.conditions].join(", ")}`]);
  const hint = didYouMean(name, new Set(all.map((rule) => rule.function)));
  return { text: lines.join("\n") || `No rule is for "${name}".${hint}`, data: found };
}

function legalActions(session: ToolSession, rest: string): Answer {
  const about = rest.replace(/^now\b\s*/i, "") || undefined;
  const data = session.legalActions({ as: "author", about });
  const lines = [...new Set(data.map(({ name }) => name))].map((verb) => {
    const ways = data.filter(({ name }) => name === verb);
    return firstOf(ways, MAX_LINES_PER_VERB, ({ line }) => line).join(", ");
  });
  return { text: lines.join("\n") || "No such action would succeed now.", data };
}

/** With nothing or ON or OFF, it switches a commentary. Anything else goes to `otherwise`. */
function toggle(name: "rules" | "actions", otherwise: Tool["run"]): Tool["run"] {
  return (session, rest) => {
    if (!/^(on|off|)$/i.test(rest)) return otherwise(session, rest);
    const { commentary } = session.reloader;
    commentary[name] = rest === "" ? !commentary[name] : rest.toLowerCase() === "on";
    return {
      text: commentary[name]
        ? `Each turn will list its ${name}, until /${name} off.`
        : `Turns will not list their ${name}.`,
    };
  };
}

function help(): Answer {
  const forms = Object.values(TOOLS).flatMap((tool) => Object.entries(tool.help));
  const width = Math.max(...forms.map(([form]) => form.length)) + 2;
  const lines = forms.map(([form, purpose]) => form.padEnd(width) + purpose);
  return {
    text: [...lines, "", "Where the game has a use for one of these words, put / before it: /help."].join("\n"),
  };
}

/** By the word that begins each. */
export const TOOLS: Readonly<Record<string, Tool>> = {
  why: {
    help: {
      why: "the rules that mattered in the last turn",
      "why all [FUNCTION]": "its whole tree, or one function's part",
      "why not COMMAND": "what refuses it, or keeps a rule from applying",
    },
    run: why,
  },
  rules: {
    help: { "rules [on|off]": "explain every turn", "rules FUNCTION": "its rules, in running order" },
    run: toggle("rules", rulesFor),
  },
  actions: {
    help: { "actions [on|off]": "list every turn's actions", "actions now|THING": "those that would succeed now" },
    run: toggle("actions", legalActions),
  },
  showme: { help: { "showme [THING]": "a thing's components, wherever it is" }, run: simulated(showMe) },
  scope: { help: { "scope [PERSON]": "what can be named" }, run: simulated(scope) },
  facts: { help: { "facts [TYPE|THING]": "the latest facts" }, run: simulated(facts) },
  showverb: { help: { "showverb WORD": "the grammar lines that begin with it" }, run: simulated(showVerb) },
  responses: {
    help: { "responses [WORDS]": "the last turn's stock replies, or any, with their ids" },
    run: (session, rest) => simulated((typed) => responses(typed, session.trace))(session, rest),
  },
  scenes: { help: { scenes: "how each scene stands" }, run: simulated(scenes) },
  winnable: { help: { "winnable [SECONDS]": "whether the game can still be won, or what lost it" }, run: winnable },
  goto: { help: { "goto PLACE|THING": "go there, whatever is in the way" }, run: intervention("debugGoto") },
  purloin: { help: { "purloin THING": "take it, wherever it is" }, run: intervention("debugPurloin") },
  history: {
    help: { history: "the seed, and the commands that are replayed" },
    run: ({ seed, turns }) => {
      const lines = turns.flatMap(({ reply }) => reply.input ?? []);
      return {
        text: [`Seed ${seed}`, ...lines.map((line, at) => `${at + 1}. ${line}`)].join("\n"),
        data: { seed, lines },
      };
    },
  },
  reload: {
    help: { reload: "reload and replay now" },
    run: ({ reloader }) => {
      void reloader.reload();
      return { text: "Reloading." };
    },
  },
  reset: {
    help: { reset: "forget the commands, and begin again" },
    run: ({ reloader }) => {
      void reloader.reset();
      return { text: "Beginning again." };
    },
  },
  help: { help: { help: "this list" }, run: help },
};
