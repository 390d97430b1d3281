import { existsSync } from "node:fs";
import { UserError } from "../../base/errors.js";
import { isTrue, type Scope } from "./program.js";

export interface Call {
  readonly name: string;
  /** As written, with their quotes. */
  readonly args: readonly string[];
  readonly place: string;
}

/** The file is sound, but uses more of CMake than is read here. */
export class NeedsCMake extends Error {}

const TOKEN = /\s+|#\[(=*)\[[\s\S]*?\]\1\]|#.*|([()]|(?:"(?:[^"\\]|\\[\s\S])*"|[^\s()#"\\]|\\.)+)/y;
const MAX_NESTING = 64;

export function parseCalls(source: string, file: string): Call[] {
  const calls: Call[] = [];
  let [line, depth] = [1, 0];
  let call: { name: string; args: string[]; place: string } | undefined;
  for (let at = 0; at < source.length; ) {
    TOKEN.lastIndex = at;
    const [whole, , token] = TOKEN.exec(source) ?? [];
    if (!whole) throw new UserError(`${file}:${line}: the quote ${source[at]} is never closed`);
    if (token && !call) {
      call = { name: token.toLowerCase(), args: [], place: `${file}:${line}` };
    } else if (token && call) {
      if (depth === 0 && token !== "(") break;
      if (token === ")") depth--;
      if (depth > 0) call.args.push(token);
      if (token === "(" && ++depth > MAX_NESTING) break;
      if (depth === 0) {
        calls.push(call);
        call = undefined;
      }
    }
    at += whole.length;
    line += whole.split("\n").length - 1;
  }
  if (call) throw new UserError(`${call.place}: expected ${call.name}(…), with its closing parenthesis`);
  return calls;
}

/** A quoted argument is one word. Any other is a list, which may be empty. */
export function expand(args: readonly string[], scope: Scope): string[] {
  return args.flatMap((arg) => {
    const quoted = /^"([\s\S]*)"$/.exec(arg)?.[1];
    if (/\$(<|ENV\{|\{\w*\$)/.test(arg)) throw new NeedsCMake(arg);
    const text = (quoted ?? arg).replace(/\\([\s\S])|\$\{([\w.-]+)\}/g, (_, escaped?: string, name = "") => {
      return escaped ?? scope.get(name)?.join(";") ?? "";
    });
    return quoted === undefined ? text.split(";").filter(Boolean) : [text];
  });
}

/** Evaluates the arguments of `if`. */
export function holds(args: readonly string[], scope: Scope): boolean {
  const tokens = args.flatMap((arg) => expand([arg], scope).map((text) => ({ text, quoted: arg.startsWith('"') })));
  const take = (word: string): boolean => tokens[0]?.text === word && !tokens[0].quoted && Boolean(tokens.shift());
  const word = (): string => tokens.shift()?.text ?? "";
  const value = (): string => (tokens[0]?.quoted ? word() : ((name) => scope.get(name)?.join(";") ?? name)(word()));

  const primary = (): boolean => {
    if (take("NOT")) return !primary();
    if (take("DEFINED")) return scope.has(word());
    // An unset variable leaves nothing on the left, and CMake then says no.
    if (take("MATCHES")) {
      word();
      return false;
    }
    if (take("EXISTS")) return existsSync(word());
    if (take("(")) {
      const inner = chain();
      take(")");
      return inner;
    }
    const isUnset = !tokens[0]?.quoted && !scope.has(tokens[0]?.text);
    const left = value();
    if (take("STREQUAL")) return left === value();
    if (take("IN_LIST")) return scope.get(word())?.includes(left) ?? false;
    if (take("EQUAL")) return Number(left) === Number(value());
    if (take("MATCHES")) return new RegExp(word()).test(left);
    return isUnset ? /^(ON|YES|TRUE|Y|[1-9]\d*)$/i.test(left) : isTrue([left]);
  };
  // CMake gives AND and OR the same precedence.
  const chain = (): boolean => {
    let result = primary();
    while (true) {
      if (take("AND")) result = primary() && result;
      else if (take("OR")) result = primary() || result;
      else return result;
    }
  };
  const result = chain();
  if (tokens.length > 0) throw new NeedsCMake(tokens[0].text);
  return result;
}
