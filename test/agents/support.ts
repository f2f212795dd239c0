import { createSession } from "rulewright/story";
import Workshop from "../worlds/workshop.ts";

export const workshop = (...modules) => createSession({ modules: [Workshop, ...modules], seed: 1 });
export const bytes = (session) => JSON.stringify(session.engine.snapshot());
export const json = (type, payload = {}) => ({ type, payload });
