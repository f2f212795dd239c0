import { render, type VNode } from "preact";
import { ignoreDoubleClicks } from "../double-clicks.ts";
import { App } from "../parts/app.tsx";
import { useRedraw } from "../parts/use-redraw.ts";
import { LoginController } from "./login-controller.ts";
import { LoginForm } from "./login-form.tsx";
import { NewGameForm } from "./new-game-form.tsx";
import { PartyBar, PartyItems } from "./party-controls.tsx";

function Served({ controller }: { readonly controller: LoginController }): VNode {
  useRedraw(controller);
  if (controller.login.step !== "in") return <LoginForm controller={controller} />;
  const menuItems = (close: () => void, isOpen: boolean): VNode => (
    <>
      <div class="items">
        <button type="button" onClick={() => controller.logOut()}>
          Log out {controller.login.name}
        </button>
      </div>
      {!controller.isShared && <PartyItems controller={controller} close={close} />}
      {isOpen && controller.ownsStory && <NewGameForm controller={controller} close={close} />}
    </>
  );
  return <App controller={controller} menuItems={menuItems} notice={() => <PartyBar controller={controller} />} />;
}

/** The page of `rulewright serve`. */
export function launch(): void {
  ignoreDoubleClicks();
  const controller = new LoginController();
  render(<Served controller={controller} />, document.body);
}
