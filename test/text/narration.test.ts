import { anything, is, rule } from "rulewright";
import { currentReader } from "rulewright/story";
import { expect, test } from "vitest";
import { stage } from "./support.ts";

const SENTENCE = "{The actor} [are] sure that {they actor} [have] hurt {the actor} with {the actor's} box.";

test.each([
  [1, false, "I am sure that I have hurt myself with my box."],
  [2, false, "You are sure that you have hurt yourself with your box."],
  [3, false, "She is sure that she has hurt herself with her box."],
  [1, true, "We are sure that we have hurt ourselves with our box."],
  [2, true, "You are sure that you have hurt yourselves with your box."],
  [3, true, "They are sure that they have hurt themselves with their box."],
])("person %i, plural %s", (person, plural, wanted) => {
  expect(stage({ narration: { person, plural } }).read(SENTENCE)).toBe(wanted);
});

test.each([
  ["ann", "Ann is sure that she has hurt herself with her box."],
  ["sam", "Sam is sure that they have hurt themselves with their box."],
  ["keys", "The keys are sure that they have hurt themselves with their box."],
  ["owl", "The owl is sure that it has hurt itself with its box."],
])("an onlooker reads of %s", (id, wanted) => {
  const { read, engine } = stage();
  expect(read(SENTENCE, { actor: engine.entity(id) }, "bob")).toBe(wanted);
});

const TENSES = ["present", "past", "perfect", "past perfect", "future"];

test.each([
  [" [open]", "opens | opened | has opened | had opened | will open"],
  [" [take]", "takes | took | has taken | had taken | will take"],
  [" [put]", "puts | put | has put | had put | will put"],
  [" [drop]", "drops | dropped | has dropped | had dropped | will drop"],
  [" [carry]", "carries | carried | has carried | had carried | will carry"],
  [" [go]", "goes | went | has gone | had gone | will go"],
  [" [push]", "pushes | pushed | has pushed | had pushed | will push"],
  [" [are]", "is | was | has been | had been | will be"],
  [" [isn't]", "isn't | wasn't | hasn't been | hadn't been | won't be"],
  [" [don't fit]", "doesn't fit | didn't fit | hasn't fitted | hadn't fitted | won't fit"],
  [" [can't]", "can't | couldn't | hasn't been able to | hadn't been able to | won't be able to"],
  [" [won't]", "won't | wouldn't | won't | wouldn't | won't"],
  ["['re]", "'s | was | 's been | 'd been | 'll be"],
  ["['ll]", "'ll | 'd | 'll | 'd | 'll"],
])("he%s in five tenses", (verb, wanted) => {
  const forms = TENSES.map((tense) => stage({ narration: { tense } }).read(`{They bob}${verb}`).slice(2).trim());
  expect(forms.join(" | ")).toBe(wanted);
});

test.each([
  ["{The actor}['re] here, {they} [aren't] there", "I'm here, I am not there"],
  ["{The bob} [see] {the actor} and [wave]", "Bob sees me and waves"],
  ["Then {the keys} grandly [fall]", "Then the keys grandly fall"],
  ["There [are:keys] {a keys}", "There are some keys"],
  ["{The keys's} ring, {the bob's} hat", "The keys' ring, Bob's hat"],
  ["{That box} [are] {theirs bob}", "That is his"],
  ["{The actor} [wait]. A bee stings {the actor}.", "I wait. A bee stings me."],
  ["{They} [wait]", "I wait"],
])("%s", (template, wanted) => expect(stage({ narration: { person: 1 } }).read(template)).toBe(wanted));

test("a list that holds the reader is a subject like any other", () => {
  const { read, all } = stage({ narration: { person: 1 } });
  expect(read("{The pair} [sit] by {themselves pair}", { pair: all("bob", "ann") })).toBe("Bob and I sit by ourselves");
});

test("a name rule can tell who is reading", () => {
  const when = () => currentReader()?.id === "bob";
  const { read } = stage({ rules: [rule.given("name: to Bob", [is("owl")], () => "bird", { when })] });
  expect(["ann", "bob"].map((reader) => read("{a owl}", {}, reader))).toEqual(["an owl", "a bird"]);
});

test("each observer can have a narration of their own", () => {
  const rules = [rule.given("narration: Bob's", [is("bob")], () => ({ person: 1, tense: "past" }))];
  const { read } = stage({ rules: [rule.given("notices", [anything, anything], () => true), ...rules] });
  expect(["ann", "bob"].map((reader) => read("{The actor} [see] {the bob}", {}, reader))).toEqual([
    "You see Bob",
    "Ann saw me",
  ]);
});
