import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { SHORTEST_PASSWORD } from "../../server/messages.ts";
import type { LoginController } from "./login-controller.ts";

const isEncrypted = location.protocol === "https:" || /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);

/** Asks for a name and then its password. The name stays in the form, where a password manager looks for it. */
export function LoginForm({ controller }: { readonly controller: LoginController }): VNode {
  const { step, name, problem } = controller.login;
  const { inviter } = controller.party;
  const nameField = useRef<HTMLInputElement>(null);
  const passwordField = useRef<HTMLInputElement>(null);
  const [isShown, setShown] = useState(false);
  const isNew = step === "newPassword";
  const asked = name === null ? nameField : passwordField;
  useLayoutEffect(() => {
    if (nameField.current && name !== null) nameField.current.value = name;
    asked.current?.focus();
    asked.current?.select();
  }, [name, problem]);

  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    if (controller.isBusy) return;
    const typed = asked.current?.value ?? "";
    if (name !== null) void controller.givePassword(typed);
    else void controller.giveName(typed, event.submitter?.getAttribute("value") === "new" ? "new" : "login");
  };
  const field = { required: true, pattern: ".*\\S.*", autocapitalize: "none", spellcheck: false } as const;

  return (
    <main class="login" data-busy={controller.isBusy}>
      <form class="form" onSubmit={submit}>
        <h1>{controller.title}</h1>
        <p class="lead" aria-live="polite">
          {name === null && inviter && `${inviter} invites you into their story. `}
          {name === null &&
            "Log in with your name. If you are new here, sign up with one that others will know you by."}
          {isNew && `The name ${name} is free. Choose a password of ${SHORTEST_PASSWORD} characters or more.`}
          {step === "password" && `Give the password for ${name}.`}
        </p>
        <label for="name">Name</label>
        <div class="row">
          <input
            {...field}
            ref={nameField}
            id="name"
            type="text"
            autocomplete="username"
            autocapitalize="words"
            readOnly={name !== null}
          />
          {name !== null && (
            <button type="button" onClick={() => controller.logOut()}>
              Change
            </button>
          )}
        </div>
        {name !== null && (
          <>
            <label for="password">Password</label>
            <div class="row">
              <input
                {...field}
                ref={passwordField}
                id="password"
                type={(isShown ? "text" : "password") as "password"}
                autocomplete={isNew ? "new-password" : "current-password"}
              />
              <button type="button" onClick={() => setShown(!isShown)}>
                {isShown ? "Hide" : "Show"}
              </button>
            </div>
          </>
        )}
        {problem !== null && <p role="alert">{problem}</p>}
        <div class="row actions">
          <button type="submit" class="primary" aria-disabled={controller.isBusy}>
            {isNew ? "Sign up" : "Log in"}
          </button>
          {name === null && (
            <button type="submit" value="new" aria-disabled={controller.isBusy}>
              Sign up
            </button>
          )}
        </div>
        {name !== null && !isEncrypted && (
          <small>This connection is not encrypted, so use a password that you use nowhere else.</small>
        )}
      </form>
    </main>
  );
}
