/** Module hooks that let a file of cases run wherever it lies: in a CommonJS package, or in none. */
import type { InitializeHook, ResolveHook } from "node:module";

export interface HookData {
  readonly api: string;
  readonly entries: readonly string[];
}

let data: HookData;

export const initialize: InitializeHook<HookData> = (given) => {
  data = given;
};

export const resolve: ResolveHook = async (specifier, context, next) => {
  // The cases and the command that runs them must share one copy of the package.
  if (specifier === "sparfuzz") return { url: data.api, format: "module", shortCircuit: true };
  const resolved = await next(specifier, context);
  const isOwnTypeScript = resolved.url.endsWith(".ts") && !resolved.url.includes("/node_modules/");
  return isOwnTypeScript || data.entries.includes(resolved.url) ? { ...resolved, format: "module" } : resolved;
};
