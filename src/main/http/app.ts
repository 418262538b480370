import type { RequestListener } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { serveStatic } from "@hono/node-server/serve-static";
import { sql } from "drizzle-orm";
import { Hono, type MiddlewareHandler } from "hono";
import { compress } from "hono/compress";
import { routePath } from "hono/route";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import type { Logger } from "pino";
import { readSigningKey } from "~/features/certificates/server/signing-key";
import type { Services } from "~/platform/server/context";
import { scopeOf } from "~/platform/server/context";
import { describeProblem } from "~/platform/server/errors";
import { apiHandler } from "./api";
import { apiReference } from "./api-reference";
import { compressPages } from "./compression";
import type { HttpEnvironment } from "./environment";
import { limitBodies, refuseForeignWrites, securityHeaders } from "./guards";
import { speakAsAsked } from "./languages";
import type { Areas } from "./messages";
import { messageFiles } from "./messages";
import { metrics } from "./metrics";
import { cachePublicPages } from "./page-cache";
import { pagePreview } from "./page-preview";
import { type PageBuild, pageHandler } from "./pages";
import { refuse } from "./plain-refusal";
import { searchEngineFiles } from "./search-engines";
import { spoolForms } from "./spooled-form";

export interface Site {
  build: PageBuild;
  /** Absent when Vite serves the assets. */
  assetFolder?: string;
  areas?: Areas;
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

/** Without a site it serves the API alone. */
export function createListener(services: Services, site?: Site): RequestListener {
  const { config, db, log } = services;
  const app = new Hono<HttpEnvironment>();
  app.route("/", pagePreview());
  app.use(speakAsAsked(services), securityHeaders(services));
  const messages = messageFiles(services, site?.areas);
  app.use("/assets/messages/*", compress()).route("/assets/messages", messages.routes);
  if (site?.assetFolder) serveAssets(app, site.assetFolder);
  app.get("/healthz", (c) => c.json({ ok: true }));
  app.get("/readyz", (c) =>
    db.execute(sql`select 1`).then(
      () => c.json({ ok: true }),
      () => c.json({ code: "NOT_READY", message: "The database does not answer." }, 503),
    ),
  );
  app.route("/", metrics(services));
  app.use(logRequests(log), refuseForeignWrites(config), limitBodies(), spoolForms(config), compress());
  app.route("/", apiReference(services));
  app.route("/", searchEngineFiles(services));
  app.get("/.well-known/jwks.json", async (c) =>
    c.body(JSON.stringify({ keys: [(await readSigningKey(scopeOf(services))).jwk] }), 200, {
      "content-type": "application/jwk-set+json",
    }),
  );
  app.all("/api/*", apiHandler(services));
  app.use(compressPages);
  if (site?.assetFolder) app.use(cachePublicPages(services));
  if (site) app.all("*", pageHandler(services, site.build, messages));
  app.onError((error, c) => {
    const { status, problem } = describeProblem(error);
    if (status >= 500) log.error({ error }, "request failed");
    return refuse(c, status as ContentfulStatusCode, problem);
  });
  return getRequestListener(app.fetch);
}
