import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { messageOf, UserError } from "../../base/errors.js";
import { hash } from "./hash.js";
import type { Metric } from "./metric.js";
import { size } from "./size.js";
import { time } from "./time.js";

/** The built-in metrics, then the user's modules. */
export async function loadMetrics(files: readonly string[]): Promise<Metric[]> {
  return [time, size, hash, ...(await Promise.all(files.map(loadModule)))];
}

async function loadModule(file: string): Promise<Metric> {
  const { tsImport } = await import("tsx/esm/api");
  const loaded = await tsImport(pathToFileURL(resolve(file)).href, import.meta.url).catch((error: unknown) => {
    throw new UserError(`cannot load the metric module ${file}: ${messageOf(error)}`);
  });
  // Outside a package of ES modules the file is taken as CommonJS, which nests the default export.
  const metric = loaded.default?.default ?? loaded.default;
  if (typeof metric?.measure !== "function") {
    throw new UserError(`${file} is not a metric module. It needs: export default { measure(test) { … } }`);
  }
  return metric;
}
