export { strictEquality } from "../properties/equality.js";
export { compilerTransformer } from "../transformers/compiler.js";
export { evalTransformer } from "../transformers/eval.js";
