import { randomUUID } from "node:crypto";
import { Queue, Worker } from "bullmq";
import { Redis } from "ioredis";
import { expect, test } from "vitest";
import { madeUpFinding, plainPlan } from "../../bench/support/nightly.js";
import { KEYS, queueName, queueOptions } from "../../src/campaign/queue/board.js";
import { planFor, readBrief, writeBrief } from "../../src/campaign/queue/briefing.js";
import { connect } from "../../src/campaign/queue/connection.js";
import { received, sendable } from "../../src/campaign/queue/findings.js";
import { QueueLane } from "../../src/campaign/queue/lane.js";
import { serve } from "../../src/campaign/queue/serve.js";
import { testWith } from "../support.js";
import { startRedis, until } from "./nightly-support.js";

const plan = await plainPlan();
const own = [{ cc: ["cc"], flags: [] }];
const request = { seed: 1n, strategy: "QO", generator: "native", pipelines: own, without: [], timeoutSeconds: 30 };
const unit = { position: 0, size: 10 };
const finding = madeUpFinding(plan, 3n);

function briefWith(change) {
  const message = JSON.parse(writeBrief(randomUUID(), request, plan));
  change(message);
  return readBrief(JSON.stringify(message));
}

test("a worker takes no command from a brief", async () => {
  const brief = briefWith((message) => Object.assign(message.request, { pipelines: [{ cc: ["false"], flags: [] }] }));
  expect(await planFor(brief, own)).toEqual(plan);
});

test.each([
  ["a flag for a level", ({ request }) => Object.assign(request, { levels: ["-fplugin=x.so"] }), /malformed.*levels/],
  ["another format", (message) => message.format++, /Install the same Sparfuzz/],
  ["another generator version", ({ outline }) => outline.generatorVersion++, /version \d+ of the native generator/],
  ["another release", ({ outline }) => (outline.subjects[0].compiler.banner = "cc 1.0"), /tests "cc 1.0"/],
  ["other options", ({ outline }) => outline.subjects[0].options.push("-fwrapv"), /with -fwrapv, and this worker/],
])("a worker refuses a brief with %s", async (_, change, reason) => {
  await expect(async () => planFor(briefWith(change), own)).rejects.toThrow(reason);
});

test("a finding crosses the queue unchanged", () => {
  expect(received(sendable(finding, plan), plan, unit)).toEqual(finding);
});

test.each([
  [{ flags: ["-fplugin=x.so"] }, /flag/],
  [{ pipeline: 99 }, /no pipeline/],
  [{ recipe: { ...finding.recipe, seed: "11" } }, /outside its unit/],
  [{ trial: { program: {}, inputs: [] } }, /no valid program/],
])("a coordinator refuses a finding that its campaign could not have given (%#)", (change, reason) => {
  expect(() => received({ ...sendable(finding, plan), ...change }, plan, unit)).toThrow(reason);
});

testWith("redis-server")(
  "a coordinator ignores a malformed report, counts a repeated one once, and keeps its queue",
  async () => {
    const { url } = await startRedis();
    const said = [];
    const { signal } = new AbortController();
    const open = (startedAt) =>
      QueueLane.open(url, { campaign: { plan, startedAt }, request, signal, say: (line) => said.push(line) });
    const lane = await open("today");
    const redis = new Redis(url);
    try {
      const reports = new Queue(queueName("reports", await redis.get(KEYS.run)), queueOptions(redis));
      const found = [];
      const running = lane.run(plan, unit, { signal, found: (one) => found.push(one), used() {} });
      const counts = { programs: 10, skipped: 0, timeouts: 0, checks: 1 };
      const findings = [sendable(finding, plan)];
      const good = {
        kind: "finished",
        position: 0,
        counts,
        findings,
        unconfirmed: [],
        cpuSeconds: { total: 1, tools: 1 },
      };
      for (const message of [null, { ...good, counts: { ...counts, checks: -1 } }, good, good])
        await reports.add("report", message);
      expect(await running).toEqual(counts);
      await until(async () => (await reports.getJobCountByTypes("waiting", "active")) === 0);
      expect(found).toEqual([finding]);
      expect(said.join("\n")).toMatch(/malformed \(counts.checks/);
      await expect(open("another day")).rejects.toThrow(/another campaign is using/);
    } finally {
      await lane.close();
      redis.disconnect();
    }
  },
);

testWith("redis-server")(
  "a unit and its model reach a worker, after the server lost both and the first taker died",
  async () => {
    const redis = await startRedis();
    const { signal } = new AbortController();
    const say = () => {};
    const lane = await QueueLane.open(redis.url, { campaign: { plan, startedAt: "" }, request, signal, say });
    const filter = { bug: { forest: [["loops", 2, 0.1, 0.9]], threshold: 0.5 } };
    const guided = { ...unit, guidance: { source: "shape", filter } };
    const running = lane.run(plan, guided, { signal, used() {} });
    const connection = await connect(redis.url, say);
    await until(async () => (await connection.redis.keys("*unit-0")).length > 0);
    await connection.redis.flushall();
    await until(async () => (await connection.redis.keys("*unit-0")).length > 0);
    const orders = queueName("orders", await connection.redis.get(KEYS.run));
    const dying = new Worker(orders, null, { ...queueOptions(connection.redis), lockDuration: 200 });
    expect((await dying.getNextJob("token")).id).toBe("unit-0");
    await dying.close(true);

    const given = [];
    const counts = { programs: 10, skipped: 25, timeouts: 0, checks: 1 };
    const newLane = () => ({ run: async (_, unit) => given.push(unit) && counts, close() {} });
    const serving = serve(connection, { name: "w", jobs: 1, pipelines: own, newLane, once: true, signal, say });
    expect(await running).toEqual(counts);
    await lane.close();
    await serving.finally(() => connection.redis.disconnect());
    expect(given).toEqual([guided]);
  },
);
