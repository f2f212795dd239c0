// Numbered menus. A number does an ordinary action, so the player may always type the command instead.
import {
  a,
  after,
  anything,
  call,
  type Entity,
  given,
  hook,
  next,
  pass,
  priority,
  refuse,
  ruleset,
  say,
  type Verdict,
} from "rulewright";
import { Viewing } from "rulewright/lib/standard";
import { type Appearance, act, responses, type ShownItem, text, textFor, verb, wordsIn } from "rulewright/story";
import { labels, type MenuItem, suggestionsFor } from "./options.ts";
import { awaitedFrom, OpenNode, Partner, partnerOf } from "./state.ts";
import { Suggesting } from "./suggesting.ts";

const says = responses("dialogueChoice", {
  item: "{number}. {label}",
  panel: "Talking to {the speaker}",
  noSuchItem: "Choose a number from 1 to {count}.",
});

const showsMenu = (actor: Entity, speaker: Entity): boolean => call("usesMenu", speaker, actor) === true;

/** The answers to a node are numbered even where no menu is shown, so that they can be clicked. */
function hasMenu(actor: Entity): boolean {
  const speaker = partnerOf(actor);
  return speaker !== undefined && (actor.has(OpenNode) || showsMenu(actor, speaker));
}

const menuFor = (actor: Entity): readonly MenuItem[] =>
  (hasMenu(actor) && call("menu", actor, partnerOf(actor) as Entity)) || [];

function menuText(actor: Entity): string {
  const lines = menuFor(actor).map(({ label }, at) => {
    const line = says.item({ number: at + 1, label: textFor(actor, label) });
    return textFor(actor, text(`{link ${at + 1}}{line}{/link}`, { line }));
  });
  return lines.join("\n");
}

function sayMenu(actor: Entity): void {
  say((reader) => {
    const speaker = reader === actor ? partnerOf(actor) : undefined;
    const menu = speaker && showsMenu(actor, speaker) && menuText(actor);
    return menu || undefined;
  });
}

@ruleset({
  name: "dialogue-menus",
  requires: [Suggesting, Viewing],
  responses: [labels, says],
  tokens: { menuNumber: ([word = "", more]) => (more === undefined && /^\d+$/.test(word) ? Number(word) : undefined) },
})
export class Menus {
  /** The lines of the menu of what `actor` can say to their partner. */
  menu = hook("actor: entity, speaker: entity -> MenuItem[]");
  chooseFromMenu = verb({ line: "[menuNumber]", when: hasMenu }, { doing: "choosing what to say" });

  @given({}) "menu: what is suggested, and a goodbye"(actor: Entity, speaker: Entity): MenuItem[] {
    const mayLeave = showsMenu(actor, speaker) && awaitedFrom(actor)?.node?.insist === undefined;
    const bye = { label: labels.bye(), verb: "farewell", nouns: [speaker], isCommand: true };
    return [...suggestionsFor(actor, speaker), ...(mayLeave ? [bye] : [])];
  }

  @given({}) "chooseFromMenu: do what the line says"(actor: Entity, number: unknown): Verdict | undefined {
    const items = menuFor(actor);
    const item = items[Number(number) - 1];
    return item ? act(actor, item.verb, ...item.nouns) : refuse(says.noSuchItem({ count: items.length }));
  }

  @given({ actor: a(Partner, hasMenu) }) "rewrite: the words of a line choose it"(
    actor: Entity,
    line: string,
  ): string | Verdict {
    const typed = wordsIn(line).join(" ");
    // A number is a place in the menu, even if a label is that number.
    if (/^\d*$/.test(typed)) return pass;
    const at = menuFor(actor).findIndex(
      ({ label, isCommand }) => !isCommand && wordsIn(textFor(actor, label)).join(" ") === typed,
    );
    return at < 0 ? pass : String(at + 1);
  }

  @given({ verb: "chooseFromMenu" }) "isUnlisted: a number from a menu" = true;

  /** It is shown every turn, so that a number always means what the player last read. */
  @given({ player: Partner }) @priority(-10) "review: the menu" = sayMenu;

  @after({ player: Partner }) "orient: and the menu"(player: Entity): Verdict {
    sayMenu(player);
    return next();
  }

  @given({
    thing: anything,
    when: (actor, speaker) => speaker !== undefined && speaker === partnerOf(actor) && showsMenu(actor, speaker),
  })
  "topics: the menu" = sayMenu;

  @given({ seat: Partner }) "visibleTo: a partner who has a menu" = (seat: Entity) =>
    hasMenu(seat) ? [partnerOf(seat) as Entity] : [];

  @given({ seat: Partner, when: (speaker, seat) => partnerOf(seat) === speaker })
  "appearance: a partner's menu"(speaker: Entity, seat: Entity): Appearance | Verdict {
    const panel = textFor(seat, says.panel({ speaker }));
    const lines = menuFor(seat).map((item, at): ShownItem => {
      const label = textFor(seat, says.item({ number: at + 1, label: textFor(seat, item.label) }));
      return { panel, label, order: at / (at + 1), offers: [{ label, line: String(at + 1) }] };
    });
    if (lines.length === 0) return pass;
    const usual = next<Appearance | undefined>();
    return { ...usual, items: [...((usual?.items as ShownItem[] | undefined) ?? []), ...lines] };
  }
}

declare module "rulewright" {
  interface KindTypes {
    MenuItem: MenuItem;
  }
}
