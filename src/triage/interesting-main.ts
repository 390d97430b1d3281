/** `interesting-main.js INTEREST.json FILE…` is the second half of the script that C-Vise runs for each candidate. */
import { readFileSync } from "node:fs";
import { stillShows } from "./interesting.js";

const [interest, ...files] = process.argv.slice(2).map((path) => readFileSync(path, "utf8"));
process.exitCode = (await stillShows(JSON.parse(interest), files)) ? 0 : 1;
