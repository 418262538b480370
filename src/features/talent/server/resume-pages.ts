import * as z from "zod";
import { WORD_TYPE } from "~/features/candidates/labels";
import { byId } from "~/platform/fields";
import { t } from "~/platform/macros";
import { richText } from "~/platform/rich-text";
import { notFound, refusal } from "~/platform/server/errors";
import { downloadFile } from "~/platform/server/files/download";
import { procedure } from "~/platform/server/procedure";
import { findNamedCandidate } from "./hidden-names";
import { wordPages } from "./word-pages";

export const getResumePages = procedure({
  access: ["people.read", "employer", "student"],
  route: "GET /candidates/{id}/resume/pages",
  summary: "Read the text of a candidate's DOCX resume, page by page",
  audit: "resume.read",
})
  .input(byId)
  .output(z.object({ pages: z.array(richText) }))
  .handler(async ({ input: { id }, context }) => {
    context.about({ candidateId: id });
    const { headers, body } = await downloadFile(context, (await findNamedCandidate(context, id)).resumeFileId);
    if (headers["content-type"] !== WORD_TYPE) {
      await body.cancel();
      throw notFound(t`This resume is not a DOCX file.`);
    }
    const archive = new Uint8Array(await new Response(body).arrayBuffer());
    const pages = await wordPages(archive).catch(() => []);
    if (pages.length === 0)
      throw refusal(422, "UNREADABLE", t`This file cannot be shown here. You can still download it.`);
    return { pages };
  });
