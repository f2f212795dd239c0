import { Writable } from "node:stream";

/** Returns the only stream that still reaches standard output. Every other write there goes to standard error. */
export function claimStdout(): Writable {
  const { stdout, stderr } = process;
  const write = stdout.write.bind(stdout);
  stdout.write = stderr.write.bind(stderr);
  return new Writable({ write: (chunk, _, done) => write(chunk, done) });
}
