import { parentPort, workerData } from "node:worker_threads";
import { serveInWorker } from "rulewright/host";
import { Fog } from "./fog.ts";

const asOnTheWeb = {
  postMessage: (message) => parentPort.postMessage(message),
  addEventListener: (type, listener) => parentPort.addEventListener(type, listener),
};

serveInWorker([Fog], workerData.isWeb ? asOnTheWeb : parentPort, { aiTimeout: 30 });
