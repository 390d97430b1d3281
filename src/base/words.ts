import { join, split } from "shlex";
import { messageOf, UserError } from "./errors.js";

/** Splits a command as a shell would, expanding nothing. */
export function splitWords(line: string): string[] {
  try {
    return split(line);
  } catch (error) {
    throw new UserError(`cannot split ${JSON.stringify(line)} into words: ${messageOf(error)}`);
  }
}

/** A command as a person would type it. For display and for generated scripts; processes take the array. */
export function joinWords(words: readonly string[]): string {
  return join([...words]);
}
