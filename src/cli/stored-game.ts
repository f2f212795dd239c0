import type { Module } from "../rules/module.ts";
import { createSession, type Session } from "../session/session.ts";
import type { Storage } from "../session/storage.ts";
import { FileStorage } from "./file-storage.ts";
import { gameFolder } from "./files.ts";

export interface StoredGame {
  readonly id: string;
  readonly session: Session;
  readonly storage: FileStorage;
}

/** A session whose saves are files under the user's data directory. It reaches them by way of `through`. */
export function openGame(
  modules: readonly Module[],
  seed?: number,
  through: (storage: Storage) => Storage = (storage) => storage,
): StoredGame {
  let id = "";
  const storageFor = (game: string): FileStorage => {
    id = game;
    return new FileStorage(gameFolder(game));
  };
  const session = createSession({ modules, seed, storage: (game) => through(storageFor(game)) });
  return { id, session, storage: storageFor(id) };
}
