import { type OpenAPI, OpenAPIGenerator } from "@orpc/openapi";
import { ZodToJsonSchemaConverter } from "@orpc/zod/zod4";
import { Hono } from "hono";
import { html } from "hono/html";
import { sessionCookieName } from "~/features/accounts/server/auth";
import { apiRouter } from "~/main/api-router";
import type { Services } from "~/platform/server/context";
import { VERSION } from "~/platform/server/package-root";
import type { HttpEnvironment } from "./environment";

const REFUSAL: OpenAPI.ResponseObject = {
  description: "A refusal",
  content: {
    "application/json": {
      schema: {
        type: "object",
        required: ["code", "message"],
        properties: {
          code: { type: "string" },
          message: { type: "string" },
          fields: { type: "object", additionalProperties: { type: "string" }, description: "Messages by field name" },
        },
      },
    },
  },
};

async function describeApi(services: Services): Promise<OpenAPI.Document> {
  const generator = new OpenAPIGenerator({ schemaConverters: [new ZodToJsonSchemaConverter()] });
  const document = await generator.generate(apiRouter, {
    info: {
      title: "Foothold API",
      version: VERSION,
      description:
        "Sign in with `POST /api/auth/sign-in/email` and send the cookie that it sets, or send an admin's API key as `Authorization: Bearer KEY`. Instants are ISO 8601 in UTC.",
    },
    security: [{ session: [] }, { apiKey: [] }, {}],
    components: {
      responses: { Refusal: REFUSAL },
      securitySchemes: {
        session: { type: "apiKey", in: "cookie", name: sessionCookieName(services) },
        apiKey: { type: "http", scheme: "bearer", description: "Issued at /admin/api-keys." },
      },
    },
  });
  for (const path of Object.values(document.paths ?? {})) {
    for (const operation of [path?.get, path?.post, path?.put, path?.patch, path?.delete]) {
      if (!operation) continue;
      operation.tags = operation.operationId?.split(".", 1);
      Object.assign(operation.responses ?? {}, { "4XX": { $ref: "#/components/responses/Refusal" } });
    }
  }
  return document;
}

/** The OpenAPI document, and Swagger UI served from our own build. */
export function apiReference(services: Services): Hono<HttpEnvironment> {
  let document: Promise<OpenAPI.Document> | undefined;
  const cached = { "cache-control": "public, max-age=86400" };
  return new Hono<HttpEnvironment>()
    .get("/api/v1/openapi.json", async (c) => {
      document ??= describeApi(services);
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
