import { createHash } from "node:crypto";
import { Hono } from "hono";
import type { Services } from "~/platform/server/context";
import { compile } from "~/platform/server/language/catalogues";
import type { HttpEnvironment } from "./environment";

/** The ids of the messages that each area's scripts use, as the build found them. Without it, an area has them all. */
export type Areas = Record<string, string[]> | undefined;

export interface MessageFiles {
  addressOf(language: string, area: string): string;
  routes: Hono<HttpEnvironment>;
}

export function messageFiles({ catalogues }: Services, areas: Areas): MessageFiles {
  const files = new Map<string, { json: string; digest: string }>();

  function fileOf(language: string, area: string): { json: string; digest: string } {
    const key = `${language} ${areas ? area : ""}`;
    const known = files.get(key);
    if (known) return known;
    const { messages } = catalogues.of(language);
    const ids = areas?.[area] ?? Object.keys(messages);
    const json = JSON.stringify(
      Object.fromEntries(ids.flatMap((id) => (messages[id] ? [[id, compile(messages[id])]] : []))),
    );
    files.set(key, { json, digest: createHash("sha256").update(json).digest("hex").slice(0, 12) });
    return fileOf(language, area);
  }

  return {
    addressOf: (language, area) => `/assets/messages/${language}/${area}/${fileOf(language, area).digest}.json`,
    routes: new Hono<HttpEnvironment>().get("/:language/:area/:name", (c) => {
      const { language, area, name } = c.req.param();
      if (!catalogues.languages.includes(language) || (areas && !Object.hasOwn(areas, area))) return c.notFound();
      const { json, digest } = fileOf(language, area);
      return c.body(json, 200, {
        "content-type": "application/json",
        "cache-control": name === `${digest}.json` ? "public, max-age=31536000, immutable" : "no-store",
      });
    }),
  };
}
