// A server shows that it is alive by listening on a socket in the folder. The system ends that with the process,
// however it dies, so there is no timeout to wait out, and a process that is only paused keeps its lock.

import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdtemp, readdir, realpath, rm, symlink } from "node:fs/promises";
import { connect, createServer, type Server } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { errnoOf } from "../../node/faults.ts";
import { makeFolder } from "./folders.ts";
import { StoreError } from "./format.ts";

type Release = () => Promise<void>;

const LOCK = /^[\da-f]{12}\.(lock|member)$/;
/** An older release, given a long TMPDIR, listens under a name that has been cut short. */
const CUT_LOCK = /^[\da-f]{1,12}(\.[a-z]{0,5})?$/;
/** A socket's path has at most 103 bytes on macOS, and Node cuts a longer one short without a word. */
const MAX_FOLDER_BYTES = 103 - "/0123456789ab.member".length;

const isShort = (folder: string): boolean => Buffer.byteLength(folder) <= MAX_FOLDER_BYTES;

const inUse = (folder: string): StoreError =>
  new StoreError(`Another server is using ${folder}. Stop it first, or give this one a folder of its own.`);

/**
 * Keeps other servers on this machine out of a folder, which it makes if need be, or throws a StoreError if one is in
 * it. The processes of a cluster keep out only a server that is not one of them.
 */
export async function lockFolder(folder: string, { isCluster = false } = {}): Promise<Release> {
  makeFolder(folder);
  const real = await realpath(folder);
  if (process.platform === "win32") return isCluster ? async () => {} : lockByPipe(real);
  if (isShort(real)) return lockBySocket(real, real, isCluster);
  const temporary = await shortTemporaryFolder(real);
  try {
    await symlink(real, join(temporary, "d"));
    return await lockBySocket(real, join(temporary, "d"), isCluster);
  } finally {
    await rm(temporary, { recursive: true });
  }
}

/** Somewhere for a link to a folder whose own path is too long. */
async function shortTemporaryFolder(folder: string): Promise<string> {
  for (const parent of [tmpdir(), "/tmp"].filter((one) => isShort(join(one, "rw-XXXXXX/d")))) {
    const made = await mkdtemp(join(parent, "rw-")).catch(() => undefined);
    if (made !== undefined) return made;
  }
  throw new StoreError(
    `${folder} cannot be locked, since its path is too long for a socket. Give it a shorter path, or set TMPDIR to a short one that can be written.`,
  );
}

/** `link` is a short path to the folder. */
async function lockBySocket(folder: string, link: string, isCluster: boolean): Promise<Release> {
  const own = `${randomBytes(6).toString("hex")}.${isCluster ? "member" : "lock"}`;
  const server = await listen(join(link, own));
  const release = async (): Promise<void> => {
    server.close();
    await rm(join(folder, own), { force: true });
  };
  // Each listens before it looks, so of two that start together at least one sees the other.
  for (const other of (await locksIn(folder)).filter((name) => name !== own)) {
    if (!(await isAlive(join(link, other)))) await rm(join(folder, other), { force: true });
    else if (!isCluster || !other.includes(".m")) {
      await release();
      throw inUse(folder);
    }
  }
  return release;
}

async function locksIn(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true });
  return entries
    .filter((one) => LOCK.test(one.name) || (one.isSocket() && CUT_LOCK.test(one.name)))
    .map(({ name }) => name);
}

/** A Windows pipe has no file, and only one process can listen on it. */
async function lockByPipe(folder: string): Promise<Release> {
  const name = createHash("sha256").update(folder.toLowerCase()).digest("hex");
  const server = await listen(`\\\\.\\pipe\\rulewright-${name}`).catch((error) => {
    throw error.code === "EADDRINUSE" ? inUse(folder) : error;
  });
  return async () => void server.close();
}

async function listen(path: string): Promise<Server> {
  const server = createServer((socket) => socket.destroy()).unref();
  // A server of another user must be able to connect, or it could never tell that this one has died.
  await once(server.listen({ path, exclusive: true, writableAll: true }), "listening");
  return server;
}

async function isAlive(path: string): Promise<boolean> {
  const socket = connect(path);
  try {
    await once(socket, "connect");
    return true;
  } catch (error) {
    return !["ECONNREFUSED", "ENOENT", "ENOTSOCK"].includes(errnoOf(error) ?? "");
  } finally {
    socket.destroy();
  }
}
