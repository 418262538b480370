import { randomUUID } from "node:crypto";
import { eq, sql } from "drizzle-orm";
import { copyInput } from "~/features/assessments/admin-schemas";
import { byId } from "~/platform/fields";
import { onlyRow } from "~/platform/server/database/connection";
import { conflict } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { latestVersion } from "./bank";
import { assessments, assessmentVersions } from "./tables";

export const copyAssessment = procedure({
  access: ["admin"],
  route: "POST /assessment-bank",
  summary: "Add an assessment, as a copy of another to edit",
  audit: "assessment.copied",
})
  .input(copyInput)
  .output(byId)
  .handler(async ({ input: { title, from }, context }) => {
    const { db } = context;
    await db.execute(sql`lock table ${assessments} in share row exclusive mode`);
    if (await db.$count(assessments, eq(assessments.title, title)))
      throw conflict("Another assessment has this title.", "title");
    const { passMark, timeLimitMinutes, countsCode, questions } = await latestVersion(db, from);
    const { id } = onlyRow(await db.insert(assessments).values({ title }).returning());
    await db.insert(assessmentVersions).values({
      ...{ assessmentId: id, number: 1, passMark, timeLimitMinutes, countsCode },
      questions: questions.map((question) => ({ ...question, id: randomUUID() })),
    });
    context.about({ targetId: id });
    return { id };
  });
