/** A thread that trains one model. */
import { parentPort, workerData } from "node:worker_threads";
import { train } from "./train.js";

parentPort?.postMessage(train(workerData));
