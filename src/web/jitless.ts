// Imported before any schema is made, since the page's content policy forbids `new Function`.
import { config } from "zod";

config({ jitless: true });
