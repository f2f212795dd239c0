import { execFileSync } from "node:child_process";
import { on } from "node:events";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { findProgram, freePort } from "./programs.ts";
import { launch, PASSWORD, serve, signUp } from "./serving.ts";
import { folder, open, play } from "./support.ts";

const HOSTING = readFileSync(join(import.meta.dirname, "../../docs/reference/hosting.md"), "utf8");

function documented(pattern: RegExp): string {
  const [, text] = pattern.exec(HOSTING) ?? [];
  if (text === undefined) throw new Error(`docs/reference/hosting.md has nothing that matches ${pattern}.`);
  return text;
}

function makeCertificate(home: string) {
  const [certificate, key] = [join(home, "certificate.pem"), join(home, "key.pem")];
  const request = "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=test -addext subjectAltName=IP:127.0.0.1";
  execFileSync("openssl", [...request.split(" "), "-out", certificate, "-keyout", key], { stdio: "pipe" });
  return { certificate, key };
}

/** What the system's nginx.conf would put around the site, for one process that writes only in its own folder. */
const mainConfiguration = (site: string): string => `
  daemon off;
  master_process off;
  pid nginx.pid;
  events {}
  http {
    access_log access.log;
    ${["client_body", "proxy", "fastcgi", "scgi", "uwsgi"].map((kind) => `${kind}_temp_path ${kind};`).join(" ")}
    ${site}
  }`;

/** Runs the manual's command and its nginx site, on free ports of loopback. */
async function serveAsDocumented(...more: string[]) {
  const home = mkdtempSync(join(folder, "nginx-"));
  const { certificate, key } = makeCertificate(home);
  const address = `127.0.0.1:${await freePort()}`;
  const flags = documented(/^rulewright serve game\.ts (--origin .*)/m).replace("game.example", address);
  const server = await serve(["cloak", ...flags.split(" "), ...more]);
  const [upstream = ""] = /(?<=Play at http:\/\/)[^/]+/.exec(server.output()) ?? [];
  const site = documented(/^```nginx\n(.*?)^```/ms)
    .replace(/(?<=listen )443\b/, address)
    .replace("127.0.0.1:7854", upstream)
    .replace(/(?<=ssl_certificate )[^;]+/, certificate)
    .replace(/(?<=ssl_certificate_key )[^;]+/, key);
  expect(site.match(/(?<=listen )[^\s;]+/g), "nginx must listen on loopback alone").toEqual([address]);
  writeFileSync(join(home, "nginx.conf"), mainConfiguration(site));
  const nginx = launch(findProgram("NGINX_BIN", ["nginx"]), ["-p", home, "-c", "nginx.conf", "-e", "stderr"]);
  // nginx writes this file once it listens.
  await expect.poll(() => nginx.output() || readFileSync(join(home, "nginx.pid"), "utf8")).toBe(`${nginx.child.pid}\n`);
  return { address, ca: readFileSync(certificate), accessLog: () => readFileSync(join(home, "access.log"), "utf8") };
}

test("the page loads over https, and a player signs up and plays over wss", async () => {
  const { address, accessLog } = await serveAsDocumented();
  const page = await open(`https://${address}/`, { ignoreHTTPSErrors: true });
  await signUp(page, "Ann");
  expect(await play(page, "west")).toContain("Cloakroom");
  await play(page, "quit");
  await expect.poll(accessLog).toMatch(/"GET \/ HTTP\/1.1" 200 .*"GET \/ HTTP\/1.1" 101 /s);
});

test("wrong passwords count against the client's own address, whatever it claims", async () => {
  const { address, ca } = await serveAsDocumented("--limit", "guessesPerAddress=1", "--limit", "guessSeconds=600");
  const [guesser, bystander] = ["127.0.0.2", "127.0.0.3"];

  /** How an attempt to be Ann ends: "in", or the reason why not. */
  async function attempt(localAddress: string, password: string, claim?: string): Promise<string | undefined> {
    const headers = claim === undefined ? {} : { "X-Forwarded-For": claim };
    const socket = new WebSocket(`wss://${address}/`, { ca, localAddress, headers });
    onTestFinished(() => socket.terminate());
    for await (const [data] of on(socket, "message")) {
      const { step, problem, reason } = JSON.parse(String(data));
      if (problem || reason || step === "in") return problem ?? reason ?? step;
      socket.send(step === "name" ? "Ann" : password);
    }
    return undefined;
  }

  expect(await attempt(bystander, PASSWORD)).toBe("in");
  expect(await attempt(guesser, "a guess", bystander)).toContain("wrong password");
  for (const claim of [undefined, bystander, "127.0.0.4, 127.0.0.5"]) {
    expect(await attempt(guesser, PASSWORD, claim)).toContain("too many wrong passwords");
  }
  expect(await attempt(bystander, PASSWORD)).toBe("in");
  expect(await attempt(bystander, PASSWORD, guesser)).toBe("in");
});
