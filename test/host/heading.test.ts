import { next, rule } from "rulewright";
import { Client, Host, transportPair } from "rulewright/host";
import { room, Standard } from "rulewright/lib/standard";
import { expect, test } from "vitest";

async function clientWith(status) {
  const host = new Host({
    modules: [{ name: "hall", requires: [Standard], world: [room("hall", "Hall")], rules: [status] }],
  });
  const [ours, theirs] = transportPair();
  const client = new Client(ours);
  host.connect(theirs);
  await client.start();
  return client;
}

test("the status line is worked out after every command, though it reads nothing of the world", async () => {
  let time = "noon";
  const clock = rule.given("status: the time of day", {}, () => ({ left: time, right: "" }));
  const client = await clientWith(clock);
  time = "one";
  await client.action("score");
  expect(client.view.status.left).toBe("one");
});

test("a status line that a command changes is worked out once for it", async () => {
  let times = 0;
  const counting = rule.given("status: counted", {}, () => {
    times++;
    return next();
  });
  const client = await clientWith(counting);
  times = 0;
  await client.action("wait");
  expect([client.view.status.right, times]).toEqual(["Turn 2", 1]);
});
