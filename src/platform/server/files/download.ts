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
    "content-length": z.string(),
    "content-disposition": z.string(),
  }),
  body: z.instanceof(ReadableStream),
});

/** Spread into the definition of a procedure whose output is `download`. */
export const DOWNLOAD_ROUTE: Pick<Route, "outputStructure" | "spec"> = {
  outputStructure: "detailed",
  spec: (operation) => ({
    ...operation,
    responses: {
      200: { description: "The file", content: { "*/*": { schema: { type: "string", format: "binary" } } } },
    },
  }),
};

/** Streams a file whose id the caller has already found through an access filter. */
export async function downloadFile({ db, services }: Scope, id: string | null): Promise<z.output<typeof download>> {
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
