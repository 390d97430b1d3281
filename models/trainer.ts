/** A thread that trains one model. */
import { parentPort, workerData } from "node:worker_threads";
import { cpuTimes } from "../src/process/usage.js";
import type { Model } from "./model.js";
import { train } from "./train.js";

export interface Trained {
  readonly model: Model;
  readonly cpuSeconds: number;
}

parentPort?.postMessage({ model: train(workerData), cpuSeconds: cpuTimes("thread-self").own } satisfies Trained);
