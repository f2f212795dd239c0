import { render, type VNode } from "preact";
import type { DevMessage, Problem, Report } from "../../host/dev-messages.ts";
import { App } from "../parts/app.tsx";
import { RemoteController } from "../remote-controller.ts";
import { ProblemPanel, ReportPanel } from "./report-panel.tsx";

/** The page of `rulewright dev --web`, which also shows what each reload changed. */
export function launch(): void {
  let report: Report | undefined;
  let problems: readonly Problem[] = [];
  const show = (latest: Report | undefined): void => {
    report = latest;
    controller.onChange();
  };

  function onDevMessage({ story, report: latest, problems: found }: DevMessage): void {
    if (story) controller.log.clear();
    for (const { input, spans } of story ?? []) {
      if (input !== null) controller.log.add("input", input);
      controller.log.add("reply", spans);
    }
    problems = found ?? problems;
    show(story || latest ? latest : report);
  }

  const controller = new RemoteController();
  controller.serverHandlers.set("dev", onDevMessage);
  const notice = (): VNode => (
    <>
      <ReportPanel report={report} dismiss={() => show(undefined)} />
      <ProblemPanel problems={problems} />
    </>
  );
  render(<App controller={controller} notice={notice} />, document.body);
  void controller.connect();
}
