// A server shows that it is alive by listening on a socket in the folder. The system ends that with the process,
// however it dies, so there is no timeout to wait out, and a process that is only paused keeps its lock.

import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdtemp, readdir, realpath, rm, symlink } from "node:fs/promises";
import { connect, createServer, type Server } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { errnoOf } from "../../tools/faults.ts";
import { makeFolder } from "./folders.ts";
import { StoreError } from "./format.ts";

type Release = () => Promise<void>;

const LOCK = /^[\da-f]{12}\.(lock|member)$/;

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
  // A socket's path is limited to about a hundred bytes, so the folder is reached by a short link.
  const temporary = await mkdtemp(join(tmpdir(), "rw-"));
  try {
    await symlink(real, join(temporary, "d"));
    return await lockBySocket(real, join(temporary, "d"), isCluster);
  } finally {
    await rm(temporary, { recursive: true });
  }
}

async function lockBySocket(folder: string, link: string, isCluster: boolean): Promise<Release> {
  const own = `${randomBytes(6).toString("hex")}.${isCluster ? "member" : "lock"}`;
  const server = await listen(join(link, own));
  const release = async (): Promise<void> => {
    server.close();
    await rm(join(folder, own), { force: true });
  };
  // Each listens before it looks, so of two that start together at least one sees the other.
  for (const other of (await readdir(folder)).filter((name) => LOCK.test(name) && name !== own)) {
    if (!(await isAlive(join(link, other)))) await rm(join(folder, other), { force: true });
    else if (!isCluster || other.endsWith(".lock")) {
      await release();
      throw inUse(folder);
    }
  }
  return release;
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
  await once(server.listen({ path, exclusive: true }), "listening");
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
