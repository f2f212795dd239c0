// The gold path: commands that win from the present state. It is direct, but not always the shortest.
import {
  Capacity,
  Closed,
  contentsOf,
  type Entity,
  given,
  Handled,
  holderOf,
  nameOf,
  outermost,
  route,
  ruleset,
  say,
  verb,
  wayFrom,
  world,
} from "rulewright/lib/standard";
import { Ingredient, isCookedRight, isCutRight, meal } from "./food.ts";
import { APPLIANCES, cookbook, KITCHEN, knife } from "./house.ts";
import { Prepared, Recipe, Studied } from "./recipe.ts";

/** Collects commands, and keeps track of what they would change, since the world itself must stay as it is. */
class Plan {
  readonly lines: string[] = [];
  private readonly kitchen = world.require(KITCHEN);
  private readonly carried: Set<Entity>;
  private readonly limit: number;
  private readonly opened = new Set<Entity>();
  private readonly droppedIn = new Map<Entity, Entity>();
  private here: Entity;

  constructor(player: Entity) {
    this.carried = new Set(contentsOf(player));
    this.limit = player.maybe(Capacity)?.items ?? Infinity;
    this.here = outermost(player);
  }

  readRecipe(): void {
    this.reach(cookbook());
    this.lines.push("examine cookbook");
  }

  makeReady(ingredient: Entity): void {
    const { cut, cook } = ingredient.get(Ingredient);
    const name = nameOf(ingredient);
    if (!ingredient.has(Handled)) this.take(ingredient);
    if (cut && !isCutRight(ingredient)) {
      this.take(ingredient, knife());
      this.take(knife(), ingredient);
      this.lines.push(`${cut} ${name} with knife`);
    }
    if (cook && !isCookedRight(ingredient)) {
      const appliance = APPLIANCES[cook]();
      this.take(ingredient);
      this.reach(appliance);
      this.lines.push(`${cook} ${name} ${cook === "roast" ? "in" : "on"} ${nameOf(appliance)}`);
    }
  }

  prepareMeal(ingredients: readonly Entity[]): void {
    for (const one of ingredients) if (this.roomOf(one) !== this.kitchen) this.take(one);
    this.walkTo(this.kitchen);
    this.lines.push("prepare meal");
    for (const one of ingredients) this.carried.delete(one);
    this.droppedIn.set(meal(), this.kitchen);
  }

  eatMeal(): void {
    this.take(meal());
    this.lines.push("eat meal");
  }

  /** If the player's hands are full, first drops something other than `kept`. */
  private take(thing: Entity, kept?: Entity): void {
    if (this.carried.has(thing)) return;
    if (this.carried.size >= this.limit) this.dropOneOf([...this.carried].filter((one) => one !== kept));
    this.reach(thing);
    this.lines.push(`take ${nameOf(thing)}`);
    this.carried.add(thing);
  }

  private dropOneOf(things: readonly Entity[]): void {
    const spare = things.find((one) => !one.has(Ingredient)) ?? (things[0] as Entity);
    // An ingredient left anywhere else would have to be fetched again.
    if (spare.has(Ingredient)) this.walkTo(this.kitchen);
    this.lines.push(`drop ${nameOf(spare)}`);
    this.carried.delete(spare);
    this.droppedIn.set(spare, this.here);
  }

  private reach(thing: Entity): void {
    this.walkTo(this.roomOf(thing));
    if (!this.droppedIn.has(thing)) this.open(holderOf(thing));
  }

  private roomOf(thing: Entity): Entity {
    return this.carried.has(thing) ? this.here : (this.droppedIn.get(thing) ?? outermost(thing));
  }

  private walkTo(room: Entity): void {
    for (const direction of route(this.here, room) ?? []) {
      const way = wayFrom(this.here, direction);
      this.open(way?.door);
      this.lines.push(`go ${direction}`);
      this.here = way?.to as Entity;
    }
  }

  private open(thing: Entity | undefined): void {
    if (!thing?.has(Closed) || this.opened.has(thing)) return;
    this.lines.push(`open ${nameOf(thing)}`);
    this.opened.add(thing);
  }
}

function goldPath(player: Entity): string[] {
  const plan = new Plan(player);
  if (!cookbook().has(Studied)) plan.readRecipe();
  if (!meal().has(Prepared)) {
    const ingredients = world.query(Ingredient);
    for (const ingredient of ingredients) plan.makeReady(ingredient);
    plan.prepareMeal(ingredients);
  }
  plan.eatMeal();
  return plan.lines;
}

@ruleset({ name: "walkthrough", requires: [Recipe] })
export class Walkthrough {
  walkthrough = verb("walkthrough", { outOfWorld: true });

  @given({}) "walkthrough: one command a line" = (player: Entity) => say(goldPath(player).join("\n"));
}
