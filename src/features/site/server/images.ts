import { and, eq, inArray, lt, sql } from "drizzle-orm";
import { imageInput } from "~/features/site/schemas";
import { DAY_MS } from "~/platform/durations";
import { byId } from "~/platform/fields";
import { inTransaction, type Scope } from "~/platform/server/context";
import { found, invalid } from "~/platform/server/errors";
import { DOWNLOAD_ROUTE, download, downloadFile } from "~/platform/server/files/download";
import { deleteFiles, keepFile, stageFile } from "~/platform/server/files/stored-files";
import { checkImage } from "~/platform/server/files/uploads";
import { procedure } from "~/platform/server/procedure";
import { files, settings } from "~/platform/server/tables";
import { articles, employerLogos, legalTexts, siteImages, sitePages } from "./tables";

export async function requireImage({ db }: Scope, id: string | undefined, field: string): Promise<void> {
  if (id && (await db.$count(siteImages, eq(siteImages.id, id))) === 0) {
    throw invalid(field, "This image is no longer here. Please upload it again.");
  }
}

export const uploadImage = procedure({
  access: ["website.manage"],
  route: "POST /site/images",
  summary: "Upload an image for the public site (multipart)",
})
  .input(imageInput)
  .output(byId)
  .handler(async ({ input, context }) => {
    const staged = await stageFile(context, await checkImage(input.file, "file", input.use));
    return inTransaction(context, async (scope) => {
      const id = await keepFile(scope, staged, {});
      await scope.db.insert(siteImages).values({ id, createdAt: scope.now });
      return { id };
    });
  });

export const downloadImage = procedure({
  access: "anyone",
  route: "GET /site/images/{id}",
  summary: "Download an image of the public site",
  passive: true,
  ...DOWNLOAD_ROUTE,
})
  .input(byId)
  .output(download)
  .handler(async ({ input, context }) => {
    const { id } = found(await context.db.select().from(siteImages).where(eq(siteImages.id, input.id)));
    const { headers, body } = await downloadFile(context, id);
    return { headers: { ...headers, "cache-control": "public, max-age=31536000, immutable" }, body };
  });

/** An image is uploaded before the form that uses it is saved, so an unused one is given a week. */
export async function sweepImages(scope: Scope): Promise<void> {
  const mentions = [articles, sitePages, employerLogos, legalTexts, settings].map(
    (table) => sql`not exists (select from ${table} holder where strpos(holder::text, ${siteImages.id}::text) > 0)`,
  );
  const old = lt(siteImages.createdAt, new Date(scope.now.getTime() - 7 * DAY_MS));
  const unused = scope.db
    .select({ id: siteImages.id })
    .from(siteImages)
    .where(and(old, ...mentions));
  await inTransaction(scope, (inner) => deleteFiles(inner, inArray(files.id, unused)));
}
