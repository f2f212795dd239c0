import type { PageSettings } from "../host/page-settings.ts";
import { findGame } from "../node/load.ts";
import { readMedia } from "../node/page/game-media.ts";
import { gamePage, identify } from "../node/page/page.ts";
import { ifidOf, requireOwnId } from "../node/story-ids.ts";
import { sourceOf } from "../tools/common/sources.ts";
import { loadAndWarn } from "./load-game.ts";

interface BuildOptions extends Pick<PageSettings, "seed" | "cheats"> {
  /** A page to publish, which may come to share its browser storage with other games. */
  readonly isRelease?: boolean;
}

/** One HTML file that needs no other, and may fetch none. */
export async function buildPage(game: string, { isRelease, ...options }: BuildOptions): Promise<string> {
  const modules = await loadAndWarn(game);
  const { id, title, story } = identify(modules);
  const settings = { id, title, ...options };
  if (isRelease) requireOwnId(modules, id);
  const media = await readMedia(modules, sourceOf(game).folder);
  return (await gamePage({ entry: findGame(game).path, settings, ifid: ifidOf(story), media, isOneFile: true })).html;
}
