import { randomUUID } from "node:crypto";
import { eq, sql } from "drizzle-orm";
import { copyInput } from "~/features/assessments/admin-schemas";
import { byId } from "~/platform/fields";
import { onlyRow } from "~/platform/server/database/connection";
import { conflict } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { readWorkpiece } from "./revising";
import { assessmentDrafts, assessments, assessmentVersions } from "./tables";

export const copyAssessment = procedure({
  access: ["admissions.setup"],
  route: "POST /assessment-bank",
  summary: "Add an assessment, blank or as a copy of another",
  audit: "assessment.copied",
})
  .input(copyInput)
  .output(byId)
  .handler(async ({ input: { title, from }, context }) => {
    const { db } = context;
    await db.execute(sql`lock table ${assessments} in share row exclusive mode`);
    if (await db.$count(assessments, eq(assessments.title, title)))
      throw conflict("Another assessment has this title.", "title");
    const model = from ? await readWorkpiece(db, from) : undefined;
    const { questions = [], passMark = 0, timeLimitMinutes, countsCode } = model?.latest ?? model?.content ?? {};
    const { id } = onlyRow(await db.insert(assessments).values({ title }).returning());
    const content = {
      assessmentId: id,
      passMark,
      timeLimitMinutes,
      countsCode,
      questions: questions.map((question) => ({ ...question, id: randomUUID() })),
    };
    await (model?.latest
      ? db.insert(assessmentVersions).values({ ...content, number: 1 })
      : db.insert(assessmentDrafts).values(content));
    context.about({ targetId: id });
    return { id };
  });
