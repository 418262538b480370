import { not } from "drizzle-orm";
import { Hono } from "hono";
import { html } from "hono/html";
import { offeredVersions } from "~/features/assessments/server/versions";
import { ASSESSMENT_PATHS, WIZARD_PATHS } from "~/features/candidates/track-paths";
import { programmePath } from "~/features/school/labels";
import { programmes } from "~/features/school/server/tables";
import { publishedAddresses } from "~/features/site/server/articles";
import { livePages } from "~/features/site/server/pages";
import { SITE_LISTINGS } from "~/pages/site-listings";
import { offered } from "~/platform/choices";
import type { Scope } from "~/platform/server/context";
import { type Services, scopeOf } from "~/platform/server/context";
import { offeredLanguages } from "~/platform/server/language/speaking";
import { readSettings } from "~/platform/server/settings";
import { ownPath } from "~/platform/speech";
import type { HttpEnvironment } from "./environment";

async function listedPaths(scope: Scope): Promise<string[]> {
  const { db } = scope;
  const hasBootcamps = offered((await readSettings(db)).lists.bootcamps).length > 0;
  const assesses = (await offeredVersions(db, "standard")).length > 0;
  const lacking = [
    ...(hasBootcamps ? [] : [WIZARD_PATHS.bootcamp, ASSESSMENT_PATHS.bootcamp]),
    ...(assesses ? [] : Object.values(ASSESSMENT_PATHS)),
  ];
  const taught = await db.select().from(programmes).where(not(programmes.archived)).orderBy(programmes.position);
  return [
    ...(await livePages(scope)).map(({ path }) => path),
    ...taught.map(({ code }) => programmePath(code)),
    ...Object.keys(SITE_LISTINGS).filter((path) => !lacking.some((other) => other === path)),
  ];
}

export function searchEngineFiles(services: Services): Hono<HttpEnvironment> {
  const { publicUrl } = services.config;
  // Link previews fetch their pictures from /api/v1/site/, and obey these rules.
  const robots = ["User-agent: *", "Allow: /api/v1/site/", "Disallow: /api/", `Sitemap: ${publicUrl}/sitemap.xml`, ""];
  return new Hono<HttpEnvironment>()
    .get("/robots.txt", (c) => c.text(robots.join("\n")))
    .get("/sitemap.xml", async (c) => {
      const scope = scopeOf(services);
      const languages = offeredLanguages(services, await readSettings(scope.db));
      const addressOf = (path: string, tag: string): string =>
        `${publicUrl}${ownPath(path, tag === languages[0] ? "" : `/${tag}`)}`;
      const entriesOf = (path: string, changed?: Date) => {
        const others =
          languages.length > 1 &&
          [...languages.map((tag) => [tag, tag]), ["x-default", languages[0]]].map(
            ([name, tag = ""]) => html`<xhtml:link rel="alternate" hreflang="${name}" href="${addressOf(path, tag)}"/>`,
          );
        const lastmod = changed && html`<lastmod>${changed.toISOString()}</lastmod>`;
        return languages.map((tag) => html`<url><loc>${addressOf(path, tag)}</loc>${lastmod}${others}</url>`);
      };
      const pages = (await listedPaths(scope)).flatMap((path) => entriesOf(path));
      const articles = (await publishedAddresses(scope)).flatMap(({ slug, updatedAt }) =>
        entriesOf(`/articles/${slug}`, updatedAt),
      );
      const sitemap = html`<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:xhtml="http://www.w3.org/1999/xhtml">${pages}${articles}</urlset>`;
      return c.body(`<?xml version="1.0" encoding="UTF-8"?>\n${await sitemap}\n`, 200, {
        "content-type": "application/xml",
      });
    });
}
