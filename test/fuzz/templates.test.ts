import fc from "fast-check";
import { checkTemplate, TemplateError } from "rulewright/story";
import { expect, test } from "vitest";
import { stage } from "../text/support.ts";
import { fuzz } from "./support.ts";

test("any template is either refused with a TemplateError or written", () => {
  const tags =
    "{The box}|{a keys's}|{they}|{Themselves}|{listed list}|{lines list}|{words n}|{hour n}|{plural n ox}|{n}";
  const blocks = "{b}|{/b}|{if n > 1}|{else}|{/if}|{shuffled}|{or}|{/shuffled}|{first}|{/first}";
  const verbs = "[go]|[can't]|['re]|[']|[n't]|[don't]|[constructor]|[constructorn't]|['toString]|[a  b]|[é]|[are:n]";
  const pieces = [tags, blocks, verbs, " |x|{{|]|["].flatMap((group) => group.split("|"));
  const stages = ["present", "past", "perfect"].map((tense) => stage({ narration: { tense } }));
  fuzz(2000, fc.array(fc.constantFrom(...pieces), { maxLength: 5 }), (parts) => {
    try {
      checkTemplate(parts.join(""));
    } catch (error) {
      expect(error).toBeInstanceOf(TemplateError);
      return;
    }
    for (const { read, all } of stages) {
      expect(read(parts.join(""), { n: 2, list: all("box", "ann") })).not.toMatch(/undefined|function|object/);
    }
  });
});
