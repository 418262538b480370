import { type OpenAPI, OpenAPIGenerator } from "@orpc/openapi";
import { ZodToJsonSchemaConverter } from "@orpc/zod/zod4";
import { apiRouter } from "~/main/api-router";
import { VERSION } from "~/platform/server/package-root";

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

export async function describeApi(sessionCookie: string): Promise<OpenAPI.Document> {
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
        session: { type: "apiKey", in: "cookie", name: sessionCookie },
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
