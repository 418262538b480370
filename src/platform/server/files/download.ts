import type { Route } from "@orpc/server";
import contentDisposition from "content-disposition";
import { eq } from "drizzle-orm";
import * as z from "zod";
import type { Scope } from "~/platform/server/context";
import { found, notFound } from "~/platform/server/errors";
import { files } from "~/platform/server/tables";

export const download = z.object({
  headers: z.object({
    "content-type": z.string(),
    "content-length": z.string().optional(),
    "cache-control": z.string().optional(),
    "content-disposition": z.string().optional(),
  }),
  body: z.instanceof(ReadableStream),
});

export type Download = z.output<typeof download>;

export function downloadRoute(type: string): Pick<Route, "outputStructure" | "spec"> {
  const content = { [type]: { schema: { type: "string", format: "binary" } } } as const;
  return {
    outputStructure: "detailed",
    spec: (operation) => ({ ...operation, responses: { 200: { description: "The file", content } } }),
  };
}

/** Spread into the definition of a procedure whose output is `download`. */
export const DOWNLOAD_ROUTE: Pick<Route, "outputStructure" | "spec"> = downloadRoute("*/*");

/** Streams a file whose id the caller has already found through an access filter. */
export async function downloadFile({ db, services }: Scope, id: string | null): Promise<Download> {
  if (!id) throw notFound();
  const file = found(await db.select().from(files).where(eq(files.id, id)));
  // Images are re-encoded on upload. Anything else is the sender's own bytes, which must never render on our origin.
  const type = file.contentType.startsWith("image/") ? "inline" : "attachment";
  const fallback = file.name.replace(/[^\x20-\x7e]/g, "_");
  return {
    headers: {
      "content-type": file.contentType,
      "content-length": String(file.size),
      "content-disposition": contentDisposition(file.name, { type, fallback }),
    },
    body: await services.storage.read(file.id),
  };
}
