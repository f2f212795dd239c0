import { render, type VNode } from "preact";
import type { DevMessage, Report } from "../../host/dev-messages.ts";
import { App } from "../parts/app.tsx";
import { RemoteController } from "../remote-controller.ts";
import { ReportPanel } from "./report-panel.tsx";

/** The page of `rulewright dev --web`, which also shows what each reload changed. */
export function launch(): void {
  let report: Report | undefined;
  const show = (latest: Report | undefined): void => {
    report = latest;
    controller.onChange();
  };

  function onDevMessage({ story, report: latest }: DevMessage): void {
    if (story) controller.log.clear();
    for (const { input, spans } of story ?? []) {
      if (input !== null) controller.log.add("input", input);
      controller.log.add("reply", spans);
    }
    show(latest);
  }

  const controller = new RemoteController();
  controller.serverHandlers.set("dev", onDevMessage);
  const notice = (): VNode => <ReportPanel report={report} dismiss={() => show(undefined)} />;
  render(<App controller={controller} notice={notice} />, document.body);
  void controller.connect();
}
