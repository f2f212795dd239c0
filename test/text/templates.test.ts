import { checkTemplate } from "rulewright/story";
import { expect, test } from "vitest";
import { stage } from "./support.ts";

test.each([
  ["an", ["apple", "hour", "heir", "X-ray", "8 ball", "11 shirt", "éclair", '"open" sign', "FBI badge"]],
  ["a", ["unicorn", "one-way street", "ewe", "house", "1 cent coin", "110 film", "UFO", "?", "constructor"]],
])("names that take %s", (article, names) => {
  const written = names.map((name) => stage({ cast: { it: { name } } }).read("{a it}"));
  expect(written).toEqual(names.map((name) => `${article} ${name}`));
});

test.each([
  ["{A water}. Drink {the water}, {water}", {}, "Some water. Drink the water, water"],
  ["{words n}", { n: 1234 }, "one thousand two hundred thirty-four"],
  ["{Words n} [remain]", { n: 1 }, "One remains"],
  ["{words n} {words m}", { n: -3, m: 1.5 }, "minus three 1.5"],
  ["{time n}, {hour n}", { n: 0 }, "12:00 am, twelve o'clock"],
  ["{time n}, {hour n}", { n: 765 }, "12:45 pm, a quarter to one"],
  ["{time n}, {hour n}", { n: -1 }, "11:59 pm, one minute to twelve"],
  ["{n} {plural n grey mouse} [squeak]", { n: 1 }, "1 grey mouse squeaks"],
  ["{n} {plural n grey mouse} [squeak]", { n: 0 }, "0 grey mice squeak"],
  ["{Plural list knife}", { list: [1, 2] }, "Knives"],
  ["{if n > 2}many{else}few{/if}", { n: 2 }, "few"],
  ["{if n>=m}a{/if}{if n != 2}b{/if}{if not n < 0}c{/if}{if n = 2}d{/if}", { n: 2, m: 2 }, "acd"],
  ["{if list}a{/if}{if not missing}b{/if}{if box is named}c{/if}{if box is not named}d{/if}", { list: [] }, "bc"],
  ["{bob.named.gender}, {size.width}", { size: { width: 3 } }, "male, 3"],
  ["{if box.named.proper}a{/if}{if box.constructor}b{/if}{if keys.named.plural}c{/if}", {}, "c"],
  ["{if __proto__}a{/if}{if constructor}b{/if}c", {}, "c"],
  ["{{{typed}}} [[sic]]", { typed: "{the box} [are]" }, "{{the box} [are]} [sic]"],
])("%s with %j", (template, slots, wanted) => {
  expect(stage({ cast: { water: { name: "water", article: "some" } } }).read(template, slots)).toBe(wanted);
});

test.each([
  ["{the box", /never closed/],
  ["{b}x{/i}", /closes nothing/],
  ["{teh box}", /Did you mean "the"/],
  ["{if a b}{/if}", /should read/],
  ["{if a >}{/if}", /should read/],
  ["{or}", /out of place/],
  ["[1]", /not a verb/],
  ["[the noun]", "Write {the thing},"],
  ["[The second noun]", "Write {The other},"],
  ["[A noun]", "Write {A thing},"],
  ["[noun]", "Write {thing},"],
  ["[the player's]", "Write {the actor's},"],
  ["[the brass lamp]", "Write {the NAME},"],
  ["[We] [open]", "Write {The actor},"],
  ["[They]", "Write {They},"],
  ["[if the sack is open]", "Write {if NAME}"],
  ["[one of]", "Write {cycle}"],
  ["[toll in words]", "Write {words NAME},"],
  ["{b}".repeat(51), /nested/],
  [`{cycle}${"{or}".repeat(30)}`, /more than 30 alternatives/],
  ["{first}a{/first}".repeat(201), /more than 200 variants/],
  [`{${"a.".repeat(150)}a}`, /more than 300 characters/],
])("%s is malformed", (template, message) => expect(() => checkTemplate(template)).toThrow(message));

test.each([
  ["{the ghost}", /names "ghost"/],
  ["{box.named.size}", /names "box.named.size"/],
  ["{if box > 1}{/if}", /neither a number nor a list/],
])("%s cannot be written", (template, message) => expect(() => stage().read(template)).toThrow(message));

test("an object is not written as [object Object]", () => {
  const till = { purse: 3 };
  expect(() => stage().read("{till}", { till })).toThrow(/The slot \{till\} holds an object.*\(purse\)/);
  expect(() => stage().read("{a tills}", { tills: [till] })).toThrow("A list holds an object");
  expect(stage().read("{if till}{sum}{/if}", { till, sum: { toString: () => "3s" } })).toBe("3s");
});
