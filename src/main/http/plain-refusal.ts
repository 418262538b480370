import type { Context } from "hono";
import { html } from "hono/html";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { t } from "~/platform/macros";
import type { Problem } from "~/platform/problem";
import { speech } from "~/platform/speech";

/** For a request that never reaches a procedure or page: JSON for a program, a readable page for a person. */
export function refuse(c: Context, status: ContentfulStatusCode, problem: Problem): Response | Promise<Response> {
  if (c.req.path.startsWith("/api/") || !c.req.header("accept")?.includes("text/html")) return c.json(problem, status);
  const title = status < 500 ? t`That was not sent` : status === 503 ? t`Back in a moment` : t`Something went wrong`;
  const page = html`<!doctype html><html lang="${speech().language}"><meta name="viewport" content="width=device-width">
<title>${title}</title>
<body style="font: 18px/1.5 system-ui; max-width: 32rem; margin: 20vh auto; padding: 1rem; background: #f7f5f0; color: #17292b">
<h1>${title}</h1><p>${problem.message}</p>
${c.req.method === "POST" && html`<p>${t`Your browser's Back button returns to what you typed.`}</p>`}</body></html>`;
  return c.html(page, status);
}
