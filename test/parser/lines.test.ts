import { describe } from "vitest";
import { table } from "./support.ts";

describe("word order and courtesies", () => {
  table(`
    pick hat up => take hat
    pickup hat => take hat
    give bob the apple => give apple bob
    please, take the hat => take hat
    "take hat" => take hat
    say "go north. now" to bob => answer bob go north. now
  `);
});

describe("chains", () => {
  table(`
    open crate. take gem then n => open crate; take gem; go north
    take hat and wear it => take hat; wear hat
    take hat, lamp and then n => take hat; take lamp; go north
    n.s;n! => go north; go south; go north
    n, s and n => go north; go south; go north
    take hat. frob. take lamp => take hat
    n | take sign and watch =>
    ... =>
  `);
});

describe("pronouns", () => {
  table(`
    take it =>
    x hat | x bob | give it to him => give hat bob
    x hat | take that one => take hat
    x bob | x her =>
    take hat and lamp | drop them => drop hat; drop lamp
    take hat and lamp | drop these => drop hat; drop lamp
    x hat | n | take it =>
    x hat | x lamp | undo | take it => take hat
  `);
});

describe("again, oops and undo", () => {
  table(`
    g =>
    take coin. g. again => take coin; take coin; take coin
    z and again => wait; wait
    take lmap | o lamp => take lamp
    tkae lamp | oops take => take lamp
    take lmap. n | oops lapm | oops lamp => take lamp; go north
    put aple in bga | oops apple | oops bag => insert apple bag
    put apple ni bag | oops in => insert apple bag
    take lmap | z | oops lamp =>
    x lmap | oops lamp | g => examine lamp
    eat apple | frob | take ball | undo | x apple => examine apple
    take hat. take lamp | undo | drop all => drop hat; drop bag; drop apple
  `);
});

describe("orders", () => {
  table(`
    bob, go north => bob: go north
    Bob,n => bob: go north
    bob: take hat => bob: take hat
    tell bob to sit on chair => bob: enter chair
    bob, please take hat => bob: take hat
    bob, take hat then n => bob: take hat; bob: go north
    bob, take hat. bob, wear it => bob: take hat; bob: wear hat
    bob, take coin. g => bob: take coin; bob: take coin
    bob, take coin | bob, again => bob: take coin
    z | bob, again => bob: wait
    bob, take hat | bob, give me your hat => bob: give hat player
    bob, x himself => bob: examine bob
    bob, take lmap | oops lamp => bob: take lamp
    bob, wait. score => bob: wait; score
    bob, quit =>
    hat, go north =>
  `);
});
