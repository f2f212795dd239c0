import fc from "fast-check";
import { expect, test } from "vitest";
import { DO, DONT, ECHO, IAC, NAWS, SB, SE, WILL, WONT } from "../../src/server/telnet/codes.ts";
import { Options } from "../../src/server/telnet/options.ts";
import { TelnetParser } from "../../src/server/telnet/parser.ts";
import { Terminal } from "../../src/server/telnet/terminal.ts";
import { fuzz } from "./support.ts";

const bytesOf = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(typeof part === "number" ? [part] : part)));

function parse(packets, limit = 40) {
  const heard = [];
  const parser = new TelnetParser(
    {
      line: (text) => heard.push(text),
      longLine: () => heard.push(["long"]),
      negotiation: (verb, option) => heard.push([verb, option]),
      subnegotiation: (option, parameters) => heard.push([SB, option, ...parameters]),
      command: (code) => heard.push([code]),
    },
    limit,
  );
  for (const packet of packets) parser.write(packet);
  parser.end();
  return heard;
}

const byteByByte = (bytes) => Array.from(bytes, (byte) => Buffer.of(byte));

test.each([
  ["every line ending", ["a\r\nb\r\0c\nd\re\r\n\r\nf"], ["a", "b", "c", "d", "e", "", "f"]],
  ["UTF-8", ["café 日本 🙂\n"], ["café 日本 🙂"]],
  ["erasing whole characters", ["\bab🙂\x7fé\bc\n"], ["abc"]],
  ["erasing by command", ["ab", IAC, 247, "\nxx", IAC, 248, "y\nxx\x15z\nxx", IAC, 244, "\n"], ["a", "y", "z", ""]],
  ["a command inside a character", [0xc3, IAC, DO, ECHO, 0xa9, "\n"], [[DO, ECHO], "é"]],
  ["an escaped 255, which is no UTF-8", ["a", IAC, IAC, "b\n"], ["a\ufffdb"]],
  ["a window 255 wide", [IAC, SB, NAWS, 0, IAC, IAC, 0, 24, IAC, SE], [[SB, NAWS, 0, 255, 0, 24]]],
  ["a subnegotiation with no end", [IAC, SB, NAWS, 1, IAC, WILL, NAWS, "a\n"], [[WILL, NAWS], "a"]],
  ["an enormous subnegotiation", [IAC, SB, NAWS, "x".repeat(9999), IAC, SE, "a\n"], ["a"]],
  ["the limit", [`${"x".repeat(40)}\n${"x".repeat(41)}\na\n`], ["x".repeat(40), ["long"], "a"]],
])("the parser reads %s", (_, parts, expected) => {
  expect(parse([bytesOf(...parts)])).toEqual(expected);
  expect(parse(byteByByte(bytesOf(...parts)))).toEqual(expected);
});

const byte = fc.oneof(fc.nat(255), fc.constantFrom(IAC, IAC, SB, SE, WILL, WONT, DO, DONT, NAWS, 42, 0, 1, 8, 10, 13));

test("noise is read alike however it is cut, keeps to the limit, and leaves the parser able to go on", () => {
  const recovery = bytesOf("..", IAC, SE, "\nlook\n");
  fuzz(1000, fc.array(fc.array(byte, { maxLength: 30 }), { maxLength: 20 }), (packets) => {
    const heard = parse([...packets.map((packet) => Buffer.from(packet)), recovery], 8);
    expect(heard).toEqual(parse([bytesOf(packets.flat(), recovery)], 8));
    expect(heard.at(-1)).toBe("look");
    for (const line of heard.filter((one) => typeof one === "string")) expect(line).toMatch(/^[^\r\n\0]{0,8}$/);
  });
});

test("lines come through whole, wherever negotiations fall among their bytes", () => {
  const line = fc.string({ unit: "grapheme", maxLength: 6 });
  const lines = fc.array(fc.tuple(line, fc.constantFrom("\r\n", "\r\0", "\n")));
  const noise = fc.constantFrom([], [], [IAC, 241], [IAC, WILL, IAC], [IAC, SB, NAWS, 10, 13, IAC, IAC, 0, IAC, SE]);
  fuzz(1000, fc.tuple(lines, fc.infiniteStream(noise)), ([typed, noises]) => {
    const packets = byteByByte(bytesOf(...typed.flat())).map((one) => bytesOf(one, noises.next().value));
    expect(parse(packets, 1000).filter((one) => typeof one === "string")).toEqual(typed.map(([text]) => text));
  });
});

test("negotiation settles even with a client that answers everything, and ends as the server last asked", () => {
  const moves = fc.array(fc.constantFrom("on", "off", "deliver"));
  fuzz(1000, fc.tuple(moves, fc.constantFrom("parrot", "agrees", "refuses")), ([steps, manner]) => {
    const sent = [];
    const options = new Options([], (_, isOn) => sent.push(isOn));
    let isOnThere = false;
    const deliver = () => {
      const isOn = sent.shift();
      if (isOn === undefined || (manner !== "parrot" && isOn === isOnThere)) return;
      isOnThere = isOn && manner !== "refuses";
      options.receive(ECHO, isOnThere);
    };
    for (const step of steps) step === "deliver" ? deliver() : options.ask(ECHO, step === "on");
    for (let round = 0; round < 100; round++) deliver();
    expect(sent).toEqual([]);
    const isWanted = steps.findLast((step) => step !== "deliver") === "on" && manner !== "refuses";
    expect([options.has(ECHO), isOnThere]).toEqual([isWanted, isWanted]);
  });
});

test("an unknown option is refused, and a refusal or a repeat is not answered", () => {
  const sent = [];
  const terminal = new Terminal((data) => sent.push([...Buffer.from(data, "latin1")]));
  terminal.negotiation(WILL, NAWS);
  sent.length = 0;
  for (const verb of [DO, WILL, DONT, WONT]) terminal.negotiation(verb, 99);
  for (const [verb, option] of [
    [WILL, NAWS],
    [DO, 3],
    [DO, 3],
    [DO, ECHO],
  ])
    terminal.negotiation(verb, option);
  expect(sent).toEqual([
    [IAC, WONT, 99],
    [IAC, DONT, 99],
    [IAC, WILL, 3],
    [IAC, WONT, ECHO],
  ]);
});
