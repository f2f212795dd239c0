import { render, type VNode } from "preact";
import type { DevMessage, Report } from "../../host/dev-messages.ts";
import { App } from "../parts/app.tsx";
import { RemotePlayer } from "../remote-player.ts";
import { ReportPanel } from "./report-panel.tsx";

/** The page of `rulewright dev --web`: a remote player that also hears of reloads. */
export function launch(): void {
  let report: Report | undefined;
  const show = (latest: Report | undefined): void => {
    report = latest;
    player.onChange();
  };

  function hear({ story, report: latest }: DevMessage): void {
    if (story) player.journal.clear();
    for (const { input, spans } of story ?? []) {
      if (input !== null) player.journal.add("input", input);
      player.journal.add("reply", spans);
    }
    show(latest);
  }

  const player = new RemotePlayer();
  player.asides.set("dev", hear);
  const notice = (): VNode => <ReportPanel report={report} dismiss={() => show(undefined)} />;
  render(<App player={player} notice={notice} />, document.body);
  void player.connect();
}
