import { StandardOpenAPIHandler } from "@orpc/openapi/standard";
import { onError } from "@orpc/server";
import { experimental_ZodSmartCoercionPlugin as CoercionPlugin } from "@orpc/zod/zod4";
import type { Handler } from "hono";
import type { Logger } from "pino";
import { apiRouter } from "~/main/api-router";
import type { RequestScope, Services } from "~/platform/server/context";
import { describeProblem } from "~/platform/server/errors";
import { exportFormat } from "~/platform/server/files/csv-export";
import { speaking } from "~/platform/server/language/speaking";
import { asOutage } from "~/platform/server/outages";
import type { HttpEnvironment } from "./environment";
import { apiSpeech } from "./languages";
import { requestOf, responseOf } from "./orpc-adapter";
import { withRequestScope } from "./request-scope";
import { isStreamedUpload } from "./streamed-upload";
import { watchDownload } from "./watch-download";

export function logIfFault(log: Logger, error: unknown, procedure: readonly string[]): void {
  if (describeProblem(error).status >= 500) log.error({ error, procedure: procedure.join(".") }, "procedure failed");
}

export function apiHandler(services: Services): Handler<HttpEnvironment> {
  const handler = new StandardOpenAPIHandler<RequestScope & { nameRoute(route: string | undefined): void }>(apiRouter, {
    plugins: [new CoercionPlugin()],
    customErrorResponseBodyEncoder: (error) => describeProblem(error).problem,
    clientInterceptors: [
      ({ context, procedure, next }) => {
        context.nameRoute(procedure["~orpc"].route.path);
        return next().catch((error: unknown) => Promise.reject(asOutage(error) ?? error));
      },
      onError((error, { path }) => logIfFault(services.log, error, path)),
    ],
  });
  return (c) =>
    withRequestScope(c, services, async (scope) => {
      // A refusal must leave the socket open.
      const unreadBody = isStreamedUpload(c) ? c.env.incoming.iterator({ destroyOnReturn: false }) : undefined;
      const context = { ...scope, unreadBody, nameRoute: (route: string | undefined) => c.set("route", route) };
      const request = requestOf(c);
      // A request has arrived when its body has, or an answer could be dated back by sending it slowly.
      async function body(): Promise<Awaited<ReturnType<typeof request.body>>> {
        const asked = Date.now();
        const read = await request.body();
        context.now = new Date(+context.now + Date.now() - asked);
        return read;
      }
      const speech = await apiSpeech(c, scope);
      const { response } = await exportFormat.run(c.req.query("format"), () =>
        speaking(speech, () => handler.handle({ ...request, body }, { context })),
      );
      if (!response) return c.json({ code: "NOT_FOUND", message: "There is no such route. See /api/docs." }, 404);
      return watchDownload(responseOf(c, response), (error) =>
        services.log.error({ error, route: c.get("route") }, "download failed"),
      );
    });
}
