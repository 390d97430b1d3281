import type { Scalar, Type } from "../types.js";

/** One object: a variable, a string literal, a temporary, or what `malloc` returned. */
export interface Allocation {
  readonly storage: "static" | "automatic" | "heap" | "literal";
  readonly base: number;
  alive: boolean;
  readOnly: boolean;
}

/** The `restrict` parameter that a pointer is based on, and the one which that was based on in turn. */
export interface Basis {
  readonly outer: Basis | undefined;
}

/** A pointer's value, and also the place that an lvalue designates. */
export class Pointer {
  constructor(
    readonly allocation: Allocation,
    readonly address: number,
    /** The bounds of the array that it may move in. */
    readonly start: number,
    readonly end: number,
    /** The effective type of that array's elements. */
    readonly element: Type,
    readonly basis: Basis | undefined,
  ) {}

  at(address: number): Pointer {
    return new Pointer(this.allocation, address, this.start, this.end, this.element, this.basis);
  }

  /** The first element of an array that lies `offset` bytes into this place. A lone object is an array of one. */
  part(offset: number, size: number, element: Type): Pointer {
    const start = this.address + offset;
    return new Pointer(this.allocation, start, start, start + size, element, this.basis);
  }

  basedOn(basis: Basis): Pointer {
    return new Pointer(this.allocation, this.address, this.start, this.end, this.element, basis);
  }
}

/** An integer made from a pointer: an unknown address, of which `alignment` is a divisor, plus a known offset. */
export class AddressBits {
  constructor(
    /** Undefined once the high bits are lost, as in the sum of two addresses. */
    readonly origin: Allocation | undefined,
    readonly offset: bigint,
    readonly alignment: bigint,
  ) {}
}

/** A pointer to an object, to the function of that name, or to nothing. */
export type PointerValue = Pointer | string | null;

/** A vector is an array of scalars, and a struct or union is the `Pointer` to a temporary copy of it. */
export type Value = Scalar | PointerValue | AddressBits | readonly Scalar[] | undefined;

/** The local variables of one call. One that lives in memory is here as its `Pointer`. */
export type Frame = Value[];

/** A compiled piece of program. Closures run several times as fast as a walk over the tree. */
export type Code<Result = Value> = (frame: Frame) => Result;
