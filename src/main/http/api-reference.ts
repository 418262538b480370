import type { OpenAPI } from "@orpc/openapi";
import { Hono } from "hono";
import { html } from "hono/html";
import { sessionCookieName } from "~/features/accounts/server/session-cookie";
import type { Services } from "~/platform/server/context";
import type { HttpEnvironment } from "./environment";
import { describeApi } from "./openapi";

/** The OpenAPI document, and Swagger UI served from our own build. */
export function apiReference(services: Services): Hono<HttpEnvironment> {
  let document: Promise<OpenAPI.Document> | undefined;
  const cached = { "cache-control": "public, max-age=86400" };
  return new Hono<HttpEnvironment>()
    .get("/api/v1/openapi.json", async (c) => {
      document ??= describeApi(sessionCookieName(services));
      return c.json(await document);
    })
    .get("/api/docs/viewer.js", async (c) => {
      const source = await import("swagger-ui-dist/swagger-ui-bundle.js?raw");
      return c.body(source.default, 200, { "content-type": "text/javascript; charset=utf-8", ...cached });
    })
    .get("/api/docs/viewer.css", async (c) => {
      const source = await import("swagger-ui-dist/swagger-ui.css?raw");
      return c.body(source.default, 200, { "content-type": "text/css; charset=utf-8", ...cached });
    })
    .get("/api/docs", (c) =>
      c.html(html`<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Foothold API</title>
    <link rel="icon" href="/favicon.svg">
    <link rel="stylesheet" href="/api/docs/viewer.css">
  </head>
  <body>
    <main id="reference"></main>
    <script src="/api/docs/viewer.js"></script>
    <script nonce="${c.get("secureHeadersNonce")}">
      // With every group open, the viewer draws only the routes that are on the screen.
      SwaggerUIBundle({ url: "/api/v1/openapi.json", dom_id: "#reference", validatorUrl: null, docExpansion: "none" });
    </script>
  </body>
</html>`),
    );
}
