import { sql } from "drizzle-orm";
import type { PgTable } from "drizzle-orm/pg-core";
import type { MiddlewareHandler } from "hono";
import { getCookie } from "hono/cookie";
import { formVersions } from "~/features/admissions/server/tables";
import { assessments, assessmentVersions, programmeAssessments } from "~/features/assessments/server/tables";
import { publishedOutcomes } from "~/features/reports/server/tables";
import { campuses, cohorts, measures, programmes } from "~/features/school/server/tables";
import { articles, employerLogos, legalTexts, sitePages, testimonials } from "~/features/site/server/tables";
import { findPage, isRouted } from "~/pages/find-page";
import { SITE_LISTINGS } from "~/pages/site-listings";
import type { Services } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { prepared } from "~/platform/server/database/prepared";
import { installation, settings, textVersions } from "~/platform/server/tables";
import { LANGUAGE_COOKIE } from "~/platform/speech";
import { acceptsGzip } from "./compression";
import type { HttpEnvironment } from "./environment";
import { readAddress, wishedLanguages } from "./languages";
import { type PageTemplate, templateOf } from "./page-template";
import { withoutTracking } from "./tracking";

/** Everything that the listed pages show. A test fails if one of them reads another table. */
export const PUBLIC_TABLES: PgTable[] = [
  ...[settings, programmes, measures, cohorts, campuses, publishedOutcomes, sitePages, formVersions],
  ...[articles, testimonials, employerLogos, legalTexts, textVersions],
  ...[assessments, assessmentVersions, programmeAssessments],
];

const MOST_KEPT = 300;

/** Other cookies come from other sites of the school's domain. */
const OWN_COOKIE = /^(__\w+-)?foothold\./;

/** Any address that no route has may be one of the school's own pages. */
const mayBeKept = (path: string): boolean =>
  path === "/" || Object.hasOwn(SITE_LISTINGS, path) || (/^\/[\w-]+$/.test(path) && !isRouted(path));

/** A row's xmin is the transaction that wrote it, so any commit to those tables, by any process, changes this. */
const readEdition = prepared((db) => {
  const marks = PUBLIC_TABLES.map((table) => sql`(select count(*) || ':' || sum(xmin::text::bigint) from ${table})`);
  return db.select({ edition: sql<string>`array[${sql.join(marks, sql`, `)}]::text` }).from(installation);
});

/**
 * Keeps the HTML of the pages that search engines list, for requests with no query or cookie that a page reads:
 * it is the same for all who ask for the same languages, but for the nonce.
 * One small query per request makes sure that it is never stale.
 */
export function cachePublicPages({ db, catalogues: { languages } }: Services): MiddlewareHandler<HttpEnvironment> {
  const kept = new Map<string, { edition: string; template: PageTemplate }>();
  return async (c, next) => {
    const { url = "", method } = c.env.incoming;
    const path = withoutTracking(url);
    const nonce = c.get("secureHeadersNonce");
    const address = readAddress(path, languages);
    const isKnown = Object.keys(getCookie(c)).some((name) => OWN_COOKIE.test(name) && name !== LANGUAGE_COOKIE);
    if (method !== "GET" || isKnown || !nonce || !mayBeKept(address.path)) return next();
    // Which of them are on offer is part of the edition.
    const key = [path, ...wishedLanguages(c, languages)].join(" ");
    // Read before the page is, so that an edit in between makes the copy look older than it is, never newer.
    const edition = await readEdition(db).then(
      (rows) => onlyRow(rows).edition,
      () => undefined,
    );
    const copy = kept.get(key);
    if (copy && copy.edition === edition) {
      c.set("route", findPage(address.path)?.path);
      const gzip = acceptsGzip(c);
      return c.body(gzip ? copy.template.gzipped(nonce) : copy.template.plain(nonce), 200, {
        "content-type": "text/html; charset=utf-8",
        "cache-control": "private, no-store",
        vary: "Accept-Encoding",
        ...(gzip && { "content-encoding": "gzip" }),
      });
    }
    await next();
    if (!edition || c.res.status !== 200 || c.res.headers.has("set-cookie")) return;
    // One page has many spellings.
    if (kept.size >= MOST_KEPT) kept.clear();
    kept.set(key, { edition, template: templateOf(await c.res.clone().text(), nonce) });
  };
}
