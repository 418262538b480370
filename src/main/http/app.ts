import type { RequestListener } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { serveStatic } from "@hono/node-server/serve-static";
import { sql } from "drizzle-orm";
import { Hono, type MiddlewareHandler } from "hono";
import { compress } from "hono/compress";
import { html } from "hono/html";
import { routePath } from "hono/route";
import type { Logger } from "pino";
import type { Services } from "~/platform/server/context";
import { describeProblem } from "~/platform/server/errors";
import { apiHandler } from "./api";
import { apiReference } from "./api-reference";
import type { HttpContext, HttpEnvironment } from "./environment";
import { limitBodies, refuseForeignWrites, securityHeaders } from "./guards";
import { type PageBuild, pageHandler } from "./pages";

export interface Site {
  build: PageBuild;
  /** Absent when Vite serves the assets. */
  assetFolder?: string;
}

function logRequests(log: Logger): MiddlewareHandler<HttpEnvironment> {
  return async (c, next) => {
    const started = performance.now();
    await next();
    const ms = Math.round(performance.now() - started);
    log.info({ method: c.req.method, route: c.get("route") ?? routePath(c), status: c.res.status, ms }, "request");
  };
}

function serveAssets(app: Hono<HttpEnvironment>, root: string): void {
  app.get(
    "/assets/*",
    async (c, next) => {
      await next();
      if (c.res.ok) c.header("cache-control", "public, max-age=31536000, immutable");
    },
    serveStatic({ root, precompressed: true }),
    (c) => c.notFound(),
  );
  app.get("/favicon.svg", serveStatic({ root }));
}

/** For faults outside a procedure or page, such as a database that is down while the session is read. */
function lastResort(error: unknown, c: HttpContext): Response | Promise<Response> {
  const { problem } = describeProblem(error);
  if (c.req.path.startsWith("/api/")) return c.json(problem, 500);
  const page = html`<!doctype html><html lang="en"><meta name="viewport" content="width=device-width">
<title>Something went wrong</title>
<body style="font: 18px/1.5 system-ui; max-width: 32rem; margin: 20vh auto; padding: 1rem; background: #f7f5f0; color: #17292b">
<h1>Something went wrong</h1><p>${problem.message}</p></body></html>`;
  return c.html(page, 500);
}

/** Without a site it serves the API alone. */
export function createListener(services: Services, site?: Site): RequestListener {
  const { config, db, log } = services;
  const app = new Hono<HttpEnvironment>();
  app.use(securityHeaders(config));
  if (site?.assetFolder) serveAssets(app, site.assetFolder);
  app.get("/healthz", (c) => c.json({ ok: true }));
  app.get("/readyz", (c) =>
    db.execute(sql`select 1`).then(
      () => c.json({ ok: true }),
      () => c.json({ code: "NOT_READY", message: "The database does not answer." }, 503),
    ),
  );
  app.use(logRequests(log), refuseForeignWrites(config), limitBodies(), compress());
  app.route("/", apiReference(services));
  app.all("/api/*", apiHandler(services));
  if (site) app.all("*", pageHandler(services, site.build));
  app.onError((error, c) => {
    log.error({ error }, "request failed");
    return lastResort(error, c);
  });
  return getRequestListener(app.fetch);
}
