import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type Field, SchemaForm } from "../parts/schema-form.tsx";
import type { LoginController } from "./login-controller.ts";

interface Props {
  readonly controller: LoginController;
  readonly close: () => void;
}

/** In the menu, if the game has options and the server leaves them to the player. */
export function NewGameForm({ controller, close }: Props): VNode | null {
  const { client, isConnected } = controller;
  const isInPlay = isConnected && client.view !== undefined && !client.hasQuit;
  const [fields, setFields] = useState<readonly Field[]>([]);
  useEffect(() => {
    if (!isInPlay) return;
    void client.getOptions().then(() => {
      const all = Object.entries(client.options).map(([name, option]) => ({ name, ...option }));
      setFields(all.filter(({ schema }) => !schema.readOnly));
    });
  }, [client, isInPlay]);
  if (!isInPlay || fields.length === 0) return null;
  return (
    <SchemaForm
      title="A new game"
      action="Begin"
      fields={fields}
      submit={async (values) => {
        const result = await controller.restartWith(values);
        if (result.ok) close();
        return result;
      }}
    />
  );
}
