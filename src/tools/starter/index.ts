export { createStarter, installStarter, type Starter, type StarterOptions } from "./create.ts";
