import { createEngine, rule } from "rulewright";

const rules = [rule.given("greet", ["string"], (name) => `Hello, ${name}.`)];
console.log(createEngine({ modules: [{ name: "greetings", rules }] }).call("greet", "world"));
