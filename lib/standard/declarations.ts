// Tells tsc of the library's hooks and verbs, so that rules and calls are checked against them.
import type { ListOptions } from "rulewright/story";
import type { brevityVerbs } from "./brevity.ts";
import type { Clothing } from "./clothing.ts";
import type { CommonVerbs } from "./common-verbs.ts";
import type { Exit } from "./components.ts";
import type { Conversation } from "./conversation.ts";
import type { Devices } from "./devices.ts";
import type { Eating } from "./eating.ts";
import type { Enquiries } from "./enquiries.ts";
import type { Entering } from "./entering.ts";
import type { Gestures, Idling } from "./gestures.ts";
import type { Going, Trip } from "./going.ts";
import type { Fiddling } from "./handling.ts";
import type { Locks } from "./locks.ts";
import type { Consulting, Looking } from "./looking.ts";
import type { Opening } from "./opening.ts";
import type { People, Sociable } from "./people.ts";
import type { Phrasings } from "./phrasings.ts";
import type { Places } from "./places.ts";
import type { Dropping, puttingVerbs } from "./putting.ts";
import type { Reach } from "./reach.ts";
import type { Rooms } from "./rooms.ts";
import type { Absence } from "./shared/absence.ts";
import type { Chat } from "./shared/chat.ts";
import type { Sight } from "./sight.ts";
import type { Surroundings } from "./surroundings.ts";
import type { systemVerbs } from "./system.ts";
import type { Taking } from "./taking.ts";
import type { Wayfinding } from "./wayfinding.ts";

type Parts = [Places, Sight, Reach, Rooms, Absence, Chat, Consulting, Looking, Taking, Dropping, Opening, Locks];
type MoreParts = [Going, Entering, Wayfinding, Devices, Clothing, Eating, People, Sociable, Fiddling, Idling, Gestures];
type Spares = [CommonVerbs, Surroundings, Enquiries, Phrasings];
type Tables = [typeof brevityVerbs, typeof puttingVerbs, typeof systemVerbs];

export type StandardDeclarations = [...Parts, ...MoreParts, ...Tables, ...Spares, Conversation][number];

declare module "rulewright" {
  interface Declarations {
    "rulewright/lib/standard": StandardDeclarations;
  }
  interface KindTypes {
    direction: string;
    "[direction]": string;
    "[surroundings]": string;
    Exit: Exit;
    ListOptions: ListOptions;
    Trip: Trip;
  }
}
