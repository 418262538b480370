import type { Route } from "@orpc/server";
import contentDisposition from "content-disposition";
import { eq } from "drizzle-orm";
import * as z from "zod";
import type { RequestScope, Scope } from "~/platform/server/context";
import { found, notFound, refusal } from "~/platform/server/errors";
import { failedToRead } from "~/platform/server/outages";
import { files } from "~/platform/server/tables";
import { requestedRange } from "./byte-range";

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

export function downloadRoute(
  types: string | string[],
  parameters: object[] = [],
): Pick<Route, "outputStructure" | "spec"> {
  const content = Object.fromEntries(
    [types].flat().map((type) => [type, { schema: { type: "string", format: "binary" } } as const]),
  );
  return {
    outputStructure: "detailed",
    spec: (operation) => ({
      ...operation,
      ...(parameters.length > 0 && {
        parameters: [...(operation.parameters ?? []), ...parameters] as typeof operation.parameters,
      }),
      responses: { 200: { description: "The file", content } },
    }),
  };
}

/** Spread into the definition of a procedure whose output is `download`. */
export const DOWNLOAD_ROUTE: Pick<Route, "outputStructure" | "spec"> = downloadRoute("*/*");

type StoredFile = typeof files.$inferSelect;

async function findFile({ db }: Scope, id: string | null): Promise<StoredFile> {
  if (!id) throw notFound();
  return found(await db.select().from(files).where(eq(files.id, id)));
}

function headersOf({ name, contentType, size }: StoredFile): Download["headers"] {
  // Images are re-encoded on upload. Anything else is the sender's own bytes, which must never render on our origin.
  const type = contentType.startsWith("image/") ? "inline" : "attachment";
  const fallback = name.replace(/[^\x20-\x7e]/g, "_");
  return {
    "content-type": contentType,
    "content-length": String(size),
    "content-disposition": contentDisposition(name, { type, fallback }),
  };
}

/** Streams a file whose id the caller has already found through an access filter. */
export async function downloadFile(scope: Scope, id: string | null): Promise<Download> {
  const file = await findFile(scope, id);
  return { headers: headersOf(file), body: await scope.services.storage.read(file.id).catch(failedToRead) };
}

export const rangedDownload = z.union([download.extend({ status: z.literal(206) }), download]);

/** The same, or the part that the Range header asks for, which is how a player seeks. @english */
export async function downloadRange(scope: RequestScope, id: string | null): Promise<z.output<typeof rangedDownload>> {
  const { requestHeaders, responseHeaders, services } = scope;
  const file = await findFile(scope, id);
  const range = requestedRange(requestHeaders.get("range"), file.size);
  responseHeaders.set("accept-ranges", "bytes");
  if (range === "whole")
    return { headers: headersOf(file), body: await services.storage.read(file.id).catch(failedToRead) };
  if (range === "unsatisfiable") {
    responseHeaders.set("content-range", `bytes */${file.size}`);
    throw refusal(416, "RANGE_NOT_SATISFIABLE", `The file has ${file.size} bytes.`);
  }
  responseHeaders.set("content-range", `bytes ${range.start}-${range.end}/${file.size}`);
  const headers = headersOf({ ...file, size: range.end - range.start + 1 });
  return { status: 206, headers, body: await services.storage.read(file.id, range).catch(failedToRead) };
}
