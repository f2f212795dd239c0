import type { ChartedPlace } from "../../host/drawable-types.ts";

export type Link = ChartedPlace["links"][number];

/** All the links between two places, which are one line on the map. With no `to`, one link that stays put. */
export interface Passage {
  readonly from: ChartedPlace;
  readonly to: ChartedPlace | undefined;
  readonly there: readonly Link[];
  readonly back: readonly Link[];
}

export function notesOn({ door, blocked }: Link): string[] {
  return [
    ...(door ? [`through ${door.label}${door.isLocked ? " (locked)" : ""}`] : []),
    ...(blocked === undefined ? [] : [`blocked: ${blocked}`]),
  ];
}

export function summaryOf({ from, to, there, back }: Passage): string {
  const tell = (start: ChartedPlace, end: ChartedPlace | undefined, link: Link): string =>
    [`${start.label}: ${link.label}${end ? ` to ${end.label}` : ""}`, ...notesOn(link)].join(", ");
  return [...there.map((link) => tell(from, to, link)), ...back.map((link) => tell(to ?? from, from, link))].join("\n");
}

export function passagesOf(places: readonly ChartedPlace[]): Passage[] {
  const byKey = new Map<string | undefined, ChartedPlace>(places.map((place) => [place.key, place]));
  const linking = (from: ChartedPlace, to: ChartedPlace): Link[] => from.links.filter((link) => link.to === to.key);
  const drawn = new Set<Link>();
  return places.flatMap((from) =>
    from.links.flatMap((link): Passage | [] => {
      if (drawn.has(link)) return [];
      const to = byKey.get(link.to);
      if (to === undefined || to === from) return { from, to: undefined, there: [link], back: [] };
      const [there, back] = [linking(from, to), linking(to, from)];
      for (const one of [...there, ...back]) drawn.add(one);
      return { from, to, there, back };
    }),
  );
}
