// A cover as the Treaty of Babel asks for one.
import { imageSize } from "image-size";
import { UsageError } from "../../node/faults.ts";
import type { GameMedia } from "../../node/page/game-media.ts";
import { orNothing } from "../../world/or-nothing.ts";

const MIN_SIDE = 120;
const MAX_SIDE = 1200;

export interface Cover {
  readonly format: "png" | "jpg";
  readonly width: number;
  readonly height: number;
  readonly alt: string | undefined;
  readonly bytes: Uint8Array;
}

export function coverOf({ cover }: GameMedia): Cover | undefined {
  if (cover === undefined) return undefined;
  const { source, bytes, alt } = cover;
  const { type, width = 0, height = 0 } = orNothing(() => imageSize(bytes)) ?? {};
  if (type !== "png" && type !== "jpg")
    throw new UsageError(`The cover, ${source}, is not a PNG or a JPEG, whatever its name says. Save it as one.`);
  if (Math.min(width, height) < Math.max(MIN_SIDE, width / 2, height / 2)) {
    throw new UsageError(
      `The cover, ${source}, is ${width} by ${height} pixels. Each side must be at least ${MIN_SIDE}, and at least half of the other. 960 by 960 is best.`,
    );
  }
  return { format: type, width, height, alt, bytes };
}

export function adviceOnCover(cover: Cover | undefined): string[] {
  if (cover === undefined) return ["There is no cover. Catalogues show one, and 960 by 960 pixels is best."];
  const { width, height } = cover;
  return Math.max(width, height) > MAX_SIDE
    ? [`The cover is ${width} by ${height} pixels. Archives ask for no more than ${MAX_SIDE} a side.`]
    : [];
}
