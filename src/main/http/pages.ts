import { createRouterClient, type RouterClient } from "@orpc/server";
import type { Handler } from "hono";
import type { RequestHandler } from "react-router";
import { createRequestHandler, data, type ServerBuild } from "react-router";
import { apiRouter } from "~/main/api-router";
import { findPage } from "~/pages/find-page";
import type { Page } from "~/pages/route-table";
import { areaOf } from "~/pages/route-table";
import { PAGE_SIZE_HEADER } from "~/platform/limits";
import type { RequestScope, Services } from "~/platform/server/context";
import { describeProblem } from "~/platform/server/errors";
import { speaking } from "~/platform/server/language/speaking";
import type { Wording } from "~/platform/speech";
import { ownPath } from "~/platform/speech";
import { logIfFault } from "./api";
import type { HttpEnvironment } from "./environment";
import { ownOrigins } from "./guards";
import { DATA_ENDING, pageSpeech, readAddress } from "./languages";
import type { MessageFiles } from "./messages";
import { withRequestScope } from "./request-scope";
import { withoutTracking } from "./tracking";

declare module "react-router" {
  interface AppLoadContext {
    /** A refusal is thrown as route data: a loader's shows an error page, and a form shows its own. */
    api: RouterClient<typeof apiRouter>;
    nonce: string | undefined;
    wording: Wording;
    /** A large form, which has been read already. */
    form: FormData | undefined;
    logFault(error: unknown): void;
  }
}

const MANIFEST = "/__manifest";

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

/** On every request the router walks all the routes that it is given, which for all of them outlasts drawing the page. */
function narrowed(build: ServerBuild, { path }: Page): ServerBuild {
  const ids: string[] = [];
  for (let route = build.routes[path]; route; route = build.routes[route.parentId ?? ""]) ids.unshift(route.id);
  const only = <Route>(routes: Record<string, Route>): Record<string, Route | undefined> =>
    Object.fromEntries(ids.map((id) => [id, routes[id]]));
  return { ...build, routes: only(build.routes), assets: { ...build.assets, routes: only(build.assets.routes) } };
}

/** The router puts its basename before every link and redirect, so each language has handlers of its own. */
function renderers(build: PageBuild): (prefix: string, page?: Page) => RequestHandler {
  const made = new Map<string, RequestHandler>();
  return (prefix, page) => {
    const [basename, key] = [prefix || "/", `${prefix} ${page?.path}`];
    const under = (): PageBuild =>
      typeof build === "function"
        ? async () => ({ ...(await build()), basename })
        : { ...(page ? narrowed(build, page) : build), basename };
    const render = made.get(key) ?? createRequestHandler(under(), process.env.NODE_ENV);
    made.set(key, render);
    return render;
  };
}

export function pageHandler(services: Services, build: PageBuild, messages: MessageFiles): Handler<HttpEnvironment> {
  const rendererOf = renderers(build);
  const origins = ownOrigins(services.config);
  return (c) => {
    const { pathname, search } = new URL(c.req.url);
    // The router asks which scripts a link needs. That is the same for everybody, and takes no query.
    if (readAddress(pathname, services.catalogues.languages).path === MANIFEST)
      return rendererOf(pathname.slice(0, -MANIFEST.length).replace(/[/\\]+$/, ""))(c.req.raw);
    return withRequestScope(c, services, async (scope) => {
      const { speech, asked, page } = await pageSpeech(c, scope, pathname);
      const { language, locale, prefix, ofLearner } = speech;
      const { method, headers, signal } = c.req.raw;
      c.set("route", page?.path);
      if (prefix !== asked.prefix && method === "GET" && !pathname.endsWith(".data"))
        return new Response(null, { status: 302, headers: { location: ownPath(asked.path, prefix) + search } });
      // Behind a proxy the socket's own address is not the browser's, and the router would refuse every form.
      const origin = origins.find((own) => own === c.req.header("origin")) ?? services.config.publicUrl;
      const form = c.get("form");
      const init = { method, headers, body: form ? null : c.req.raw.body, signal, duplex: "half" };
      const request = new Request(`${origin}${pathname}${withoutTracking(search)}`, init);
      request.headers.set(PAGE_SIZE_HEADER, String(scope.actor?.rowsPerPage ?? ""));
      return speaking({ ...speech, prefix: asked.prefix }, () =>
        rendererOf(asked.prefix, findPage(asked.path.replace(DATA_ENDING, "")))(request, {
          api: pageClient(scope),
          form,
          nonce: c.get("secureHeadersNonce"),
          wording: {
            ...{ language, locale, ofLearner, messages: messages.addressOf(language, areaOf(page)) },
            // A form that is sent without scripts is answered where it was sent.
            prefix: method === "GET" ? prefix : asked.prefix,
          },
          logFault: (error) => services.log.error({ error, route: c.get("route") }, "page failed"),
        }),
      );
    });
  };
}
