import {
  aCallback,
  award,
  before,
  type Concern,
  component,
  declared,
  defineOptions,
  derived,
  type Entity,
  given,
  LoadError,
  next,
  proofreadTemplate,
  responses,
  ruleset,
  type SourceReader,
  System,
  tell,
  text,
  thePlayer,
  tx,
  type Verdict,
  verb,
} from "rulewright/lib/standard";
import * as z from "zod";
import { notesOf } from "./own-state.ts";

interface AchievementOptions {
  /** A template that says how it is earned. */
  readonly description?: string;
  /** It is earned at the end of a turn in which this holds. Without it, only by `achieve`. */
  readonly when?: (player: Entity) => unknown;
  readonly points?: number;
  /** It is not named until it has been earned. */
  readonly isSecret?: boolean;
}

export interface Achievement extends AchievementOptions {
  readonly id: string;
  readonly title: string;
}

declare module "rulewright" {
  interface RulesetOptions {
    readonly achievements?: readonly Achievement[];
  }
}

defineOptions(
  () => ({
    achievements: z.array(
      z.strictObject({
        id: z.string(),
        title: z.string(),
        description: z.string().optional(),
        when: aCallback().optional(),
        points: z.number().optional(),
        isSecret: z.boolean().optional(),
      }),
    ),
  }),
  "achievements",
);

export function achievement(id: string, title: string, options: AchievementOptions = {}): Achievement {
  return declared({ id, title, ...options });
}

/** The ids of those earned, and of those among them that the player has yet to hear of. */
const Achieved = component("achieved", z.object({ ids: z.array(z.string()), untold: z.array(z.string()) }));

const says = responses("achievement", {
  earned: "{note}[[Achievement: {title}.{if description} {description}{/if}]]{/note}",
  count: "You have earned {earned} of {total} {plural total achievement}.",
  has: "- {b}{title}{/b} (earned){if description}: {description}{/if}",
  lacks: "- {title}{if description}: {description}{/if}",
  secrets: "- {Words count} that {if count = 1}is{else}are{/if} secret",
});

const all = derived((modules) => modules.flatMap(({ definition }) => definition.achievements ?? []));
const recordOf = (player: Entity) => notesOf(player).maybe(Achieved) ?? { ids: [], untold: [] };
const slotsOf = ({ title, description }: Achievement) => ({ title, description: description && text(description) });

/** The player earns it, if they have not already. They are told at the end of the turn. */
export function achieve(one: Achievement): void {
  if (!all().includes(one)) throw new RangeError(`The achievement "${one.id}" is in no module's achievements.`);
  const { ids, untold } = recordOf(thePlayer());
  if (ids.includes(one.id)) return;
  tx.set(notesOf(thePlayer()), Achieved({ ids: [...ids, one.id], untold: [...untold, one.id] }));
  if (one.points) award(one.points, one.title);
}

function announce(player: Entity): void {
  for (const one of all()) if (one.when && !recordOf(player).ids.includes(one.id) && one.when(player)) achieve(one);
  const { untold } = recordOf(player);
  if (untold.length === 0) return;
  tx.patch(notesOf(player), Achieved, { untold: [] });
  tell(player, "");
  for (const one of all()) if (untold.includes(one.id)) tell(player, says.earned(slotsOf(one)));
}

@ruleset({
  name: "achievements",
  requires: [System],
  components: [Achieved],
  idsIn: { achieved: "none" },
  responses: [says],
})
export class Achievements {
  achievements = verb("achievements", { outOfWorld: true });

  @given({}) "proofread: the achievements"(): void {
    for (const one of all()) {
      const about = `The achievement "${one.id}"`;
      if (all().find(({ id }) => id === one.id) !== one) throw new LoadError(`${about} is declared twice.`, one);
      proofreadTemplate(one.description ?? "", { about, declaration: one, slots: [] });
    }
  }

  @given({}) "review: new achievements" = announce;

  // The turn in which a story ends has no review.
  @before({}) "conclude: new achievements"(player: Entity): Verdict {
    announce(player);
    return next();
  }

  @given({}) "audit: achievements that nothing earns" = (source: SourceReader): Concern[] =>
    all()
      .filter(({ id, when }) => !when && !source.mayPass("achieve", id))
      .map((one) => ({
        kind: "unreachable-achievement",
        subject: one.id,
        declaration: one,
        message: `The achievement "${one.id}" can never be earned.`,
        remedy: "Give it a when, or call achieve in a rule.",
      }));

  @given({}) "achievements: those earned, and those to come"(player: Entity): void {
    const earned = all().filter(({ id }) => recordOf(player).ids.includes(id));
    const left = all().filter((one) => !earned.includes(one));
    const count = left.filter(({ isSecret }) => isSecret).length;
    tell(player, says.count({ earned: earned.length, total: all().length }));
    for (const one of earned) tell(player, says.has(slotsOf(one)));
    for (const one of left) if (!one.isSecret) tell(player, says.lacks(slotsOf(one)));
    if (count > 0) tell(player, says.secrets({ count }));
  }
}
