import { render } from "preact";
import type { Edition } from "../host/page-edition.ts";
import { serveInWorker } from "../host/worker.ts";
import type { Module } from "../rules/module.ts";
import { LocalPlayer } from "./local-player.ts";
import { App } from "./parts/app.tsx";
import { SaveItems } from "./parts/save-items.tsx";

/** One script is both the page and its worker, so that what they share is in the file once. Only the worker loads the game. */
export function launch(edition: Edition, loadGame: () => Module | Module[]): void {
  if (typeof document === "undefined") {
    serveInWorker([loadGame()].flat(), self);
    return;
  }
  const source = new Blob([document.currentScript?.textContent ?? ""], { type: "text/javascript" });
  const url = URL.createObjectURL(source);
  const player = new LocalPlayer(edition, () => new Worker(url));
  render(
    <App
      player={player}
      menuItems={(close, isOpen) => <SaveItems player={player} close={close} isMenuOpen={isOpen} />}
    />,
    document.body,
  );
  void player.resume();
}
