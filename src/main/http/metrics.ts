import { timingSafeEqual } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "drizzle-orm";
import { Hono } from "hono";
import { routePath } from "hono/route";
import { AggregatorRegistry, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import { figuresOfAll, offerFigures } from "~/main/processes/figures";
import type { Services } from "~/platform/server/context";
import { hashToken } from "~/platform/server/tokens";
import type { HttpEnvironment } from "./environment";

const BUCKET_SECONDS = [0.005, 0.025, 0.1, 0.25, 0.5, 1, 2.5, 10];

/** The process's own figures matter most when the database is stuck, so a scrape does not wait for it. */
const DATABASE_WAIT_MS = 3000;

const JOB_STATES = ["due", "scheduled", "running", "retrying", "abandoned"] as const;

type JobGroup = { kind: string; state: (typeof JOB_STATES)[number]; count: number; waited: number };

const JOB_GROUPS = sql`
  select task_identifier as kind, count(*)::int, extract(epoch from now() - min(run_at))::float as waited,
    case when locked_at is not null then 'running' when attempts >= max_attempts then 'abandoned'
      when attempts > 0 then 'retrying' when run_at <= now() then 'due' else 'scheduled' end as state
  from graphile_worker.jobs group by kind, state`;

/** Returns what brings the gauges up to date, which is done only for a scrape. */
function databaseGauges({ db }: Services, registry: Registry): () => Promise<void> {
  const gauge = (name: string, help: string, ...labelNames: string[]): Gauge =>
    new Gauge({ name: `foothold_${name}`, help, labelNames, registers: [registry] });
  const up = gauge("database_up", "Whether the database answered this scrape.");
  const jobs = gauge("jobs", "Jobs in the queue that all processes share.", "kind", "state");
  const delay = gauge("job_delay_seconds", "How long the oldest due job has waited.");
  return async () => {
    const answer = await Promise.race([
      db.execute<JobGroup>(JOB_GROUPS).catch(() => undefined),
      sleep(DATABASE_WAIT_MS, undefined, { ref: false }),
    ]);
    const groups = answer?.rows ?? [];
    up.set(answer ? 1 : 0);
    jobs.reset();
    for (const { kind } of groups) for (const state of JOB_STATES) jobs.set({ kind, state }, 0);
    for (const { kind, state, count } of groups) jobs.set({ kind, state }, count);
    delay.set(Math.max(0, ...groups.filter(({ state }) => state === "due").map(({ waited }) => waited)));
  };
}

function poolGauges({ pools: { requests: pool } }: Services, registry: Registry): void {
  new Gauge({
    name: "foothold_pool_connections",
    help: "Connections of the pool that serves requests.",
    labelNames: ["state"],
    registers: [registry],
    collect() {
      this.set({ state: "idle" }, pool.idleCount);
      this.set({ state: "busy" }, pool.totalCount - pool.idleCount);
    },
  });
  new Gauge({
    name: "foothold_pool_waiting",
    help: "Queries that wait for a connection.",
    registers: [registry],
    collect() {
      this.set(pool.waitingCount);
    },
  });
}

function presents(authorization: string | undefined, token: string): boolean {
  const given = /^bearer +(\S+)$/i.exec(authorization ?? "")?.[1] ?? "";
  return timingSafeEqual(Buffer.from(hashToken(given)), Buffer.from(hashToken(token)));
}

/** /metrics, and the timing of every route added after it. Without METRICS_TOKEN nothing is measured. */
export function metrics(services: Services): Hono<HttpEnvironment> {
  const app = new Hono<HttpEnvironment>();
  const token = services.config.metricsToken;
  if (!token) return app.get("/metrics", (c) => c.json({ code: "NOT_FOUND", message: "There is no such route." }, 404));
  const [registry, shared] = [new Registry(), new Registry()];
  collectDefaultMetrics({ register: registry });
  poolGauges(services, registry);
  offerFigures(registry);
  const refresh = databaseGauges(services, shared);
  const requests = new Histogram({
    name: "foothold_request_duration_seconds",
    help: "Time until a reply begins, by the route's pattern.",
    labelNames: ["method", "route", "status"],
    buckets: BUCKET_SECONDS,
    registers: [registry],
  });
  app.get("/metrics", async (c) => {
    if (!presents(c.req.header("authorization"), token)) {
      const problem = { code: "UNAUTHORIZED", message: "Send METRICS_TOKEN as a bearer token." };
      return c.json(problem, 401, { "www-authenticate": "Bearer" });
    }
    const figures = await figuresOfAll();
    await refresh();
    return c.body(await Registry.merge([AggregatorRegistry.aggregate(figures), shared]).metrics(), 200, {
      "content-type": registry.contentType,
      "cache-control": "no-store",
    });
  });
  return app.use(async (c, next) => {
    const started = performance.now();
    await next();
    const labels = { method: c.req.method, route: c.get("route") ?? routePath(c), status: c.res.status };
    requests.observe(labels, (performance.now() - started) / 1000);
  });
}
