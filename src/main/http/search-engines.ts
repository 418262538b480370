import { Hono } from "hono";
import { html } from "hono/html";
import { isHidden } from "~/features/site/hidden-pages";
import { publishedAddresses } from "~/features/site/server/articles";
import { SITE_LISTINGS } from "~/pages/site-listings";
import { type Services, scopeOf } from "~/platform/server/context";
import { readSettings } from "~/platform/server/settings";
import type { HttpEnvironment } from "./environment";

export function searchEngineFiles(services: Services): Hono<HttpEnvironment> {
  const { publicUrl } = services.config;
  // Link previews fetch their pictures from /api/v1/site/, and obey these rules.
  const robots = ["User-agent: *", "Allow: /api/v1/site/", "Disallow: /api/", `Sitemap: ${publicUrl}/sitemap.xml`, ""];
  return new Hono<HttpEnvironment>()
    .get("/robots.txt", (c) => c.text(robots.join("\n")))
    .get("/sitemap.xml", async (c) => {
      const settings = await readSettings(services.db);
      const pages = Object.keys(SITE_LISTINGS)
        .filter((path) => !isHidden(settings, path))
        .map((path) => html`<url><loc>${publicUrl}${path}</loc></url>`);
      const articles = (await publishedAddresses(scopeOf(services))).map(
        ({ slug, updatedAt }) =>
          html`<url><loc>${publicUrl}/articles/${slug}</loc><lastmod>${updatedAt.toISOString()}</lastmod></url>`,
      );
      const sitemap = html`<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${pages}${articles}</urlset>`;
      return c.body(`<?xml version="1.0" encoding="UTF-8"?>\n${await sitemap}\n`, 200, {
        "content-type": "application/xml",
      });
    });
}
