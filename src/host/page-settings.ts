/** What a build tells its page about the game. */
export interface PageSettings {
  readonly id: string;
  readonly title: string;
  readonly seed?: number | undefined;
  readonly cheats?: boolean | undefined;
}
