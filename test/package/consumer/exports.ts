// A library exports such values with no annotation, so every type in them must have a public name.
import * as core from "rulewright";
import * as lib from "rulewright/lib/standard";
import { z } from "zod";

const Data = z.object({ to: z.string(), sizes: z.array(z.int()).default([]) });

export const Tag = core.component("tag");
export const Sized = core.component("sized", Data);
export const Link = core.relation("link", Data);
export const Grew = core.fact("grew", Data);
export const Rang = core.event("rang", Data);
export const made = [Tag(), Sized({ to: "" }), Grew({ to: "" }), Rang({ to: "" })] as const;
export const guards = [core.a(Tag), core.any(Tag), core.non(Tag), core.is(""), core.equals(1), core.anything] as const;
export const plain = core.rule.given("grow", [Tag], () => core.refuse());
export const table = core.chanceTable<[number]>("table", []);
export const amendment = table.remove("one");
export const grow = core.command("GROW", Data).calc((_, { to }) => ({ to }));
export const engine = core.createEngine({ modules: [] });
export const reducer = core.createReducer({ modules: [] });
export const results = [
  engine.attempt("grow"),
  engine.execute("GROW"),
  reducer.dispatch(reducer.initial, { type: "" }),
] as const;
export const typed = core.createEngine({ modules: [{ commands: [grow] }] });
export const typedReducer = core.createReducer({ modules: [{ commands: [grow] }] });
export const typedResults = [
  typed.execute("GROW", { to: "" }),
  typed.batch([{ key: "GROW", params: { to: "" } }]),
  typed.watch(() => typed.legalActions()),
  typedReducer.dispatch(typedReducer.initial, { type: "GROW", payload: { to: "" } }),
] as const;
export const says = lib.responses("says", { one: "One." });
export const state = lib.globals("state", { count: z.int().default(0) });
export const kind = lib.thing.kind({});
export const declared = [kind("", ""), lib.room("", ""), lib.player()] as const;
export const knows = lib.links("knows");
export const verbs = lib.stockVerbs("verbs", [], {});
export const story = [lib.doing("go"), lib.during("rain"), lib.text(""), lib.scene("rain"), lib.clock()] as const;
export const session = lib.createSession({ modules: [] });
export const played = [session.play(""), session.legalActions(), session.simulate(""), session.status] as const;
export const turns = lib.createStoryReducer({ modules: [] });
