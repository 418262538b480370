import { createRouterClient, type RouterClient } from "@orpc/server";
import type { Handler } from "hono";
import { createRequestHandler, data, type ServerBuild } from "react-router";
import { apiRouter } from "~/main/api-router";
import { findPage } from "~/pages/route-table";
import { PAGE_SIZE_HEADER } from "~/platform/limits";
import type { RequestScope, Services } from "~/platform/server/context";
import { describeProblem } from "~/platform/server/errors";
import { logIfFault } from "./api";
import type { HttpEnvironment } from "./environment";
import { ownOrigins } from "./guards";
import { withRequestScope } from "./request-scope";

declare module "react-router" {
  interface AppLoadContext {
    /** A refusal is thrown as route data: a loader's shows an error page, and a form shows its own. */
    api: RouterClient<typeof apiRouter>;
    nonce: string | undefined;
    /** A large form, which has been read already. */
    form: FormData | undefined;
    logFault(error: unknown): void;
  }
}

export type PageBuild = ServerBuild | (() => Promise<ServerBuild>);

function pageClient(scope: RequestScope): RouterClient<typeof apiRouter> {
  return createRouterClient(apiRouter, {
    context: scope,
    interceptors: [
      async ({ next, path }) => {
        try {
          return await next();
        } catch (error) {
          logIfFault(scope.services.log, error, path);
          const { problem, status } = describeProblem(error);
          throw data(problem, { status });
        }
      },
    ],
  });
}

export function pageHandler(services: Services, build: PageBuild): Handler<HttpEnvironment> {
  const render = createRequestHandler(build, process.env.NODE_ENV);
  const origins = ownOrigins(services.config);
  return (c) =>
    withRequestScope(c, services, (scope) => {
      const { pathname, search } = new URL(c.req.url);
      c.set("route", findPage(pathname.replace(/(_root)?\.data$/, ""))?.path);
      // Behind a proxy the socket's own address is not the browser's, and the router would refuse every form.
      const origin = origins.find((own) => own === c.req.header("origin")) ?? services.config.publicUrl;
      const { method, headers, signal } = c.req.raw;
      const form = c.get("form");
      const init = { method, headers, body: form ? null : c.req.raw.body, signal, duplex: "half" };
      const request = new Request(`${origin}${pathname}${search}`, init);
      request.headers.set(PAGE_SIZE_HEADER, String(scope.actor?.rowsPerPage ?? ""));
      return render(request, {
        api: pageClient(scope),
        form,
        nonce: c.get("secureHeadersNonce"),
        logFault: (error) => services.log.error({ error, route: c.get("route") }, "page failed"),
      });
    });
}
