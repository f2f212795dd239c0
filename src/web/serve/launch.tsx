import { render, type VNode } from "preact";
import { ignoreDoubleClicks } from "../double-clicks.ts";
import { App } from "../parts/app.tsx";
import { useRedrawing } from "../parts/redrawing.ts";
import { LoginForm } from "./login-form.tsx";
import { ServedPlayer } from "./served-player.ts";

function Served({ player }: { readonly player: ServedPlayer }): VNode {
  useRedrawing(player);
  if (player.login.step !== "in") return <LoginForm player={player} />;
  const menuItems = (): VNode => (
    <div class="items">
      <button type="button" onClick={() => player.logOut()}>
        Log out {player.login.name}
      </button>
    </div>
  );
  return <App player={player} menuItems={menuItems} />;
}

/** The page of `rulewright serve`. */
export function launch(): void {
  ignoreDoubleClicks();
  const player = new ServedPlayer();
  document.documentElement.dataset.theme = player.shelf.read("theme");
  render(<Served player={player} />, document.body);
}
