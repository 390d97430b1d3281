/** A DVMH region may run on a device with its own memory. `actual` and `get_actual` keep the two in step. */
import { discard } from "../discard.js";

export class Coherence {
  /** Written by the host, with no `actual` since. */
  private onlyOnHost = new Set<number>();
  /** Written by a region, with no `get_actual` since. */
  private readonly onlyOnDevice = new Set<number>();

  reset(setByHost: readonly number[]): void {
    this.onlyOnHost = new Set(setByHost);
    this.onlyOnDevice.clear();
  }

  hostAccess(address: number, writes: boolean): void {
    if (this.onlyOnDevice.has(address)) discard("get_actual is missing");
    if (writes) this.onlyOnHost.add(address);
  }

  demandOnHost(addresses: readonly number[]): void {
    for (const address of addresses) this.hostAccess(address, false);
  }

  actual(addresses: readonly number[]): void {
    this.demandOnHost(addresses);
    for (const address of addresses) this.onlyOnHost.delete(address);
  }

  getActual(addresses: readonly number[]): void {
    for (const address of addresses) this.onlyOnDevice.delete(address);
  }

  /** DVM moves whole variables, so one element that is out of date spoils all of it. */
  region(used: readonly number[], changed: readonly number[]): void {
    if (used.some((address) => this.onlyOnHost.has(address))) discard("actual is missing");
    for (const address of changed) this.onlyOnDevice.add(address);
  }
}
