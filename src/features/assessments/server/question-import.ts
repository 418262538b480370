import { randomUUID } from "node:crypto";
import type { QuestionImport } from "~/features/assessments/admin-schemas";
import { questionFileInput, questionImport, questionInput } from "~/features/assessments/admin-schemas";
import { formatCount } from "~/platform/ratio";
import { writeAudit } from "~/platform/server/audit";
import { inTransaction } from "~/platform/server/context";
import { refuseFile } from "~/platform/server/files/table";
import { procedure } from "~/platform/server/procedure";
import { storeQuestion, substanceOf } from "./editing";
import { readQuestions } from "./question-files";
import { MOST_QUESTIONS, revise } from "./revising";

const PER_PAGE = 10;

const LAST_PAGE = 20;

export const importQuestions = procedure({
  access: ["admissions.setup"],
  route: "POST /assessment-bank/{id}/questions",
  summary: "Add multiple-choice questions to the draft, from a CSV, XLSX, Aiken or GIFT file (multipart)",
})
  .input(questionFileInput)
  .output(questionImport)
  .handler(async ({ input: { id, file }, context }) => {
    const read = await readQuestions(Buffer.from(await file.arrayBuffer()));
    if (read.length === 0) throw refuseFile("This file holds no questions.");
    if (read.length > MOST_QUESTIONS)
      throw refuseFile(`This file holds ${formatCount(read.length)} questions. The limit is ${MOST_QUESTIONS}.`);
    const report: QuestionImport = { added: 0, repeated: 0, leftOut: [] };
    const taken = read.flatMap(({ place, fault, ...question }) => {
      const { data, error } = questionInput.safeParse({ ...question, kind: "choice", id, questionId: id, page: 1 });
      const why = fault ?? error?.issues[0]?.message;
      if (why) report.leftOut.push(`${place}, “${[...question.prompt].slice(0, 40).join("")}”: ${why}`);
      return data && !why ? storeQuestion(randomUUID(), data) : [];
    });
    await inTransaction(context, async (scope) => {
      await revise(scope, { id, draft: true }, ({ questions }) => {
        const known = new Set(questions.map(substanceOf));
        const fresh = taken.filter((question) => known.size < known.add(substanceOf(question)).size);
        Object.assign(report, { added: fresh.length, repeated: taken.length - fresh.length });
        const firstPage = (questions.at(-1)?.page ?? 0) + 1;
        const paged = fresh.map((question, index) => ({
          ...question,
          page: Math.min(LAST_PAGE, firstPage + Math.floor(index / PER_PAGE)),
        }));
        return { questions: [...questions, ...paged] };
      });
      await writeAudit(scope, "assessment.edited", { targetId: id });
    });
    return report;
  });
