import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { LoginController } from "./login-controller.ts";

interface Props {
  readonly controller: LoginController;
}

/** A field, and a button that sends what is in it after a slash command. */
function CommandForm({
  label,
  button,
  send,
}: {
  readonly label: string;
  readonly button: string;
  readonly send: (text: string) => void;
}): VNode {
  const field = useRef<HTMLInputElement>(null);
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    send(field.current?.value ?? "");
    (event.target as HTMLFormElement).reset();
  };
  return (
    <form onSubmit={submit}>
      <input ref={field} type="text" required autocomplete="off" aria-label={label} placeholder={label} />
      <button type="submit">{button}</button>
    </form>
  );
}

const select = (field: HTMLInputElement | null): void => field?.select();

/** In the menu. */
export function PartyItems({ controller, close }: Props & { readonly close: () => void }): VNode {
  const { party } = controller;
  const send = (line: string): void => {
    close();
    void controller.send(line);
  };
  return (
    <section class="items party" aria-label="Play together">
      <h3>Play together</h3>
      {party.host === undefined && (
        <>
          <CommandForm label="A friend's name" button="Invite" send={(name) => send(`/invite ${name}`)} />
          {party.link === undefined ? (
            <button type="button" onClick={() => void controller.send("/invite")}>
              Make a link that lets anyone in
            </button>
          ) : (
            <input type="text" readOnly aria-label="Link to your story" value={party.link} ref={select} />
          )}
          <ul>
            {party.others.map((name) => (
              <li key={name}>
                <span>{name} is here</span>
                <button type="button" aria-label={`Remove ${name}`} onClick={() => send(`/remove ${name}`)}>
                  Remove
                </button>
              </li>
            ))}
          </ul>
        </>
      )}
      <CommandForm label="Whose story" button="Join" send={(name) => send(`/join ${name}`)} />
    </section>
  );
}

/** Above the command line, while the player has company or is a guest. */
export function PartyBar({ controller }: Props): VNode | null {
  const { host, others } = controller.party;
  if (!controller.isConnected || (host === undefined && others.length === 0)) return null;
  const guests = others.filter((name) => name !== host);
  return (
    <section class="party party-bar" aria-label="Party">
      <p>
        {host === undefined ? "Your" : `${host}'s`} story{guests.length > 0 && `, with ${guests.join(", ")}`}
        {host !== undefined && !others.includes(host) && ` (${host} is away)`}
      </p>
      {others.length > 0 && (
        <CommandForm label="Talk to the others" button="Say" send={(text) => void controller.send(`/say ${text}`)} />
      )}
      {host !== undefined && (
        <button type="button" onClick={() => void controller.send("/leave")}>
          Leave
        </button>
      )}
    </section>
  );
}
