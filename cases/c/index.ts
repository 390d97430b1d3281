import type { Case } from "../three-ways.js";
import { assignmentCases } from "./assignments.js";
import { callCases } from "./calls.js";
import { constantCases } from "./constants.js";
import { controlCases } from "./control.js";
import { conversionCases } from "./conversions.js";

export const casesInC: Case[] = [
  ...conversionCases,
  ...constantCases,
  ...assignmentCases,
  ...controlCases,
  ...callCases,
];
