/**
 * What a batch's driver reads and writes. In: the program's number (2 bytes), the number of runs (4), and each run's
 * input fields. Out: each run's output fields, then `END_OF_TRIAL`. Every number is little-endian, on any target.
 */
import { type Field, inputFields, outputFields, type Trial, type Values } from "./trial.js";
import { plain, type Scalar, type ScalarType } from "./types.js";

export const END_OF_TRIAL = 10;

export function bytesOf(type: ScalarType): number {
  return (plain(type).bits + 7) >> 3;
}

const sizeOf = (fields: readonly Field[]): number =>
  fields.reduce((size, { type, count }) => size + bytesOf(type) * count, 0);

export function encodeHeader(program: number, runs: number): Buffer {
  const header = Buffer.alloc(6);
  header.writeUInt16LE(program);
  header.writeUInt32LE(runs, 2);
  return header;
}

export function encodeInputs({ program, inputs }: Trial): Buffer {
  const fields = inputFields(program);
  const bytes = Buffer.alloc(sizeOf(fields) * inputs.length);
  let at = 0;
  for (const input of inputs) {
    for (const { name, type } of fields) {
      const size = bytesOf(type);
      for (const value of input[name]) at = write(bytes, at, size, value);
    }
  }
  return bytes;
}

/** How many bytes the driver writes for a trial. */
export function outputSize({ program, inputs }: Trial): number {
  return sizeOf(outputFields(program)) * inputs.length + 1;
}

export function decodeOutputs({ program, inputs }: Trial, bytes: Buffer): Values[] {
  const fields = outputFields(program);
  let at = 0;
  return inputs.map(() => {
    const outputs: Record<string, Scalar[]> = {};
    for (const { name, type, count } of fields) {
      const size = bytesOf(type);
      const values = new Array<Scalar>(count);
      for (let position = 0; position < count; position++, at += size) values[position] = read(bytes, at, size, type);
      outputs[name] = values;
    }
    return outputs;
  });
}

function write(bytes: Buffer, at: number, size: number, value: Scalar): number {
  if (typeof value === "number") return size === 4 ? bytes.writeFloatLE(value, at) : bytes.writeDoubleLE(value, at);
  if (size <= 4)
    return value < 0n ? bytes.writeIntLE(Number(value), at, size) : bytes.writeUIntLE(Number(value), at, size);
  const next = bytes.writeBigUInt64LE(BigInt.asUintN(64, value), at);
  return size === 8 ? next : write(bytes, next, 8, value >> 64n);
}

function read(bytes: Buffer, at: number, size: number, type: ScalarType): Scalar {
  if (type.kind === "float") return size === 4 ? bytes.readFloatLE(at) : bytes.readDoubleLE(at);
  if (size <= 4) return BigInt(type.signed ? bytes.readIntLE(at, size) : bytes.readUIntLE(at, size));
  const high = type.signed ? bytes.readBigInt64LE(at + size - 8) : bytes.readBigUInt64LE(at + size - 8);
  return size === 8 ? high : (high << 64n) | bytes.readBigUInt64LE(at);
}
