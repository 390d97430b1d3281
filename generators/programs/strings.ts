/** Buffers of text, whose lengths a compiler tracks through copies, appends and stores. */

import { range } from "../../src/base/lists.js";
import { address, aggregate, binary, index, int, string } from "../../src/ir/build.js";
import { builtin } from "../../src/ir/build-builtin.js";
import { branch, perform, store } from "../../src/ir/build-statement.js";
import { COMPARISONS, type Expression, type Statement } from "../../src/ir/nodes.js";
import { arrayOf, charType } from "../../src/ir/types.js";
import { condition, upTo } from "./expressions.js";
import { observe } from "./observe.js";
import { someInteger } from "./places.js";
import type { Scope } from "./scope.js";
import type { Emitter } from "./statements.js";
import { production } from "./swarm.js";

const WORDS = ["", "a", "ab", "abc", "kiwi", "a\0b", "12345678", "fifteen letters", "\xff\x80z"];

function strings(scope: Scope): true {
  const { draft, random } = scope;
  const words = range(2).map(() => random.pick(WORDS));
  const longest = Math.max(...words.map(({ length }) => length));
  const type = arrayOf(charType(draft.target), longest * random.pick([1, 2, 4]) + random.between(1, 5));
  const buffers = range(random.between(1, 2)).map(() =>
    address(index(scope.temporary("a", type, aggregate(type, [int(0)])), int(0))),
  );
  const word = (): Expression => string(draft.target, random.pick(words));
  const sourceFor = (buffer: Expression): Expression =>
    random.pick([word(), word(), ...buffers.filter((other) => other !== buffer)]);
  const inside = (buffer: Expression): Expression =>
    random.chance(0.6) ? buffer : binary("+", buffer, upTo(scope, longest));

  const change = (buffer: Expression): Statement =>
    random.oneOf(
      [2, () => perform(builtin("memcpy", [buffer, string(draft.target, words[0]), upTo(scope, words[0].length + 1)]))],
      [2, () => perform(builtin("strcpy", [buffer, sourceFor(buffer)]))],
      [1.5, () => perform(builtin("strcat", [buffer, sourceFor(buffer)]))],
      [0.5, () => perform(builtin("memset", [buffer, int(random.pick([0, 97])), upTo(scope, longest)]))],
      [
        2,
        () =>
          store(
            index(buffer, upTo(scope, Math.max(0, longest - 1))),
            random.chance(0.6) ? int(random.pick([0, 120])) : someInteger(scope),
          ),
      ],
    );
  const question = (buffer: Expression): Expression =>
    random.oneOf(
      [4, () => builtin("strlen", [inside(buffer)])],
      [2, () => binary(random.pick(COMPARISONS), builtin("strcmp", [inside(buffer), sourceFor(buffer)]), int(0))],
      [1, () => index(buffer, upTo(scope, longest))],
      [1, () => builtin("strlen", [binary("+", string(draft.target, words[0]), upTo(scope, words[0].length))])],
      [0.5, () => index(string(draft.target, words[0]), upTo(scope, words[0].length))],
    );
  for (const _ of range(random.between(1, 4))) {
    const step = change(random.pick(buffers));
    scope.emit(random.chance(0.15) ? branch(condition(scope), [step]) : step);
    if (random.chance(0.3)) observe(scope, question(random.pick(buffers)));
  }
  for (const buffer of buffers) observe(scope, question(buffer));
  return true;
}

export const STRINGS: readonly Emitter[] = [
  production("string", 4, ["pointers", "arrays", "library", "strings"], strings),
];
