// A line under @ts-expect-error that compiles is itself an error, so types that have decayed to `any` are caught.
import { room } from "rulewright/lib/standard";
import { createSession } from "rulewright/story";
import Belfry, { Bell } from "./game.js";

const session = createSession({ modules: [Belfry] });
const bell = session.engine.require("bell");

export const pitch: string | undefined = session.engine.call("pitchOf", bell);
export const text: string = session.play("ring bell").text;

// @ts-expect-error: the game's own signature takes an entity
session.engine.call("pitchOf", 3);
// @ts-expect-error: so does one that "rulewright/story" declares
session.engine.call("prompt", 3);
// @ts-expect-error: and one that the standard library declares
session.engine.call("isLit", 3);
// @ts-expect-error: a bell has no weight
bell.get(Bell).weight;
// @ts-expect-error: a description is text
room("crypt", "Crypt", { description: 3 });
