import { parentPort, workerData } from "node:worker_threads";
import { serveInWorker } from "../../dist/src/host/index.js";
import { loadGame } from "../../dist/src/node/load.js";

serveInWorker(await loadGame(workerData), parentPort);
