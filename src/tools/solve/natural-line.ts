// Verbs often stand in for one another. The natural one is the one that the game uses as it tells what was done.
import { isVerbInUse } from "../../parser/grammar.ts";
import { wordsIn } from "../../parser/topics.ts";
import type { Session } from "../../session.ts";
import { Changes } from "../../world/changes.ts";
import { sameValue } from "../../world/json.ts";

/** All that typing a line would come to. Nothing of it is kept. */
function outcomeOf(session: Session, line: string) {
  let writes: unknown[] = [];
  const { text, actions } = session.tentatively(() =>
    session.engine.kernel.tentatively(
      () => session.play(line),
      (_, entries) => {
        writes = Changes.of(entries()).flatMap(({ entity, components }) =>
          components.map(({ slot, after }) => [entity.id, slot.key, after]),
        );
        return false;
      },
    ),
  );
  return { text, writes, verb: actions[0]?.name };
}

/** The line with the verb of its reply for its first word, if that is another action which does just the same. */
export function naturalLine(session: Session, line: string): string {
  const [first = "", ...rest] = line.split(" ");
  const own = outcomeOf(session, line);
  const told = wordsIn(own.text.split("\n")[0] as string);
  if (told.includes(first)) return line;
  const isAlike = (other: string): boolean => {
    const { text, writes, verb } = outcomeOf(session, other);
    return verb !== own.verb && text === own.text && sameValue(writes, own.writes);
  };
  const verb = session.engine.transact(() => told.filter(isVerbInUse))[0];
  const other = [verb, ...rest].join(" ");
  return verb !== undefined && isAlike(other) ? other : line;
}
