import { inArray, isNotNull } from "drizzle-orm";
import { users } from "~/features/accounts/server/tables";
import { candidates } from "~/features/candidates/server/tables";
import { STAGES } from "~/features/candidates/stages";
import { candidateQuery } from "~/features/candidates/views";
import type { Field } from "~/features/spreadsheets/columns";
import { fieldTarget, headingReader, isBuiltIn, skillOf, skillTarget } from "~/features/spreadsheets/columns";
import { CANDIDATE_ORDERS, candidateFilters } from "~/features/talent/server/list";
import { examResults } from "~/features/talent/server/summaries";
import { withoutPaging } from "~/platform/lists";
import type { Part } from "~/platform/parts";
import { STAFF } from "~/platform/roles";
import type { Database } from "~/platform/server/database/connection";
import { type Cell, CSV_ROUTE, csvExport } from "~/platform/server/files/csv-export";
import { download } from "~/platform/server/files/download";
import { procedure } from "~/platform/server/procedure";
import { readSettings } from "~/platform/server/settings";
import { dateIn } from "~/platform/time";
import { inSheet, ownCell } from "./own-cells";
import { type Catalogue, readCatalogue, readRecords, type StoredRecord } from "./records";

/** Under the headings that an import reads. Of several colleges it has the first, and of several cohorts the current one. */
function fieldsOf(
  { candidate, education, enrolments }: StoredRecord,
  catalogue: Catalogue,
  timeZone: string,
): Record<Exclude<Field, "name" | "campus">, Cell | undefined> {
  const { first, last, email, phone, location, relocate, programmeId } = candidate;
  const [college] = education;
  const seat = enrolments.find((enrolment) => enrolment.current && enrolment.programmeId === programmeId);
  const cohort = catalogue.cohorts.find(({ id }) => id === seat?.cohortId);
  return {
    ...{ first, last, email, course: catalogue.programmes.find(({ id }) => id === programmeId)?.code },
    ...{
      phone,
      location,
      relocate,
      hearAbout: inSheet(catalogue.lists.sources, candidate.source),
      skills: candidate.skills.join(", "),
    },
    ...{
      institution: college?.institution,
      degreeLevel: inSheet(catalogue.lists.degreeLevels, college?.degreeLevel),
      degree: college?.degree,
    },
    ...{ educationStart: college?.start, graduated: college?.end },
    ...{
      cohort: cohort?.name,
      cohortStart: cohort?.startsOn,
      cohortEnd: cohort?.endsOn,
      lastRefund: cohort?.lastRefundOn,
    },
    ...{
      status: seat?.status,
      leftOn: seat?.endedAt && dateIn(seat.endedAt, timeZone),
      seeksWork: seat?.seeksWork,
    },
    showToEmployers: candidate.sharedWithEmployers,
    showToUniversity: candidate.sharedWithUniversity,
    available: candidate.available,
    overall: candidate.overallGrade,
    mailLanguage: candidate.language,
    externalId: candidate.externalId,
  };
}

const HEADINGS = [
  ...["first", "last", "email", "course", "phone", "location", "relocate", "hearAbout", "skills"],
  ...["institution", "degreeLevel", "degree", "educationStart", "graduated"],
  ...["cohort", "cohortStart", "cohortEnd", "lastRefund", "status", "leftOn", "seeksWork"],
  ...["showToEmployers", "showToUniversity", "available", "stage", "examFlag", "examScore", "overall"],
];

const HEADINGS_OF: Partial<Record<Part, string[]>> = {
  assessments: ["examFlag", "examScore"],
  universities: ["showToUniversity"],
};

type Line = Record<string, Cell | undefined>;

async function linesOf(db: Database, ids: string[], catalogue: Catalogue, timeZone: string): Promise<Line[]> {
  const records = new Map((await readRecords(db, ids)).map((record) => [record.candidate.id, record]));
  const owners = await db.select({ id: users.id, name: users.name }).from(users).where(inArray(users.role, STAFF));
  const resultOf = await examResults(db, ids);
  return ids.flatMap((id) => {
    const record = records.get(id);
    if (!record) return [];
    const { candidate } = record;
    const measures = catalogue.measures.filter(({ programmeId }) => programmeId === candidate.programmeId);
    const grades = measures.map((measure) => [
      skillTarget(measure.label),
      record.grades.find(({ measureId }) => measureId === measure.id)?.value,
    ]);
    return [
      {
        ...Object.fromEntries(grades),
        ...Object.fromEntries(
          catalogue.fields.map((field) => [fieldTarget(field.key), ownCell(field, record.answers[field.key])]),
        ),
        ...fieldsOf(record, catalogue, timeZone),
        stage: STAGES[candidate.stage],
        owner: owners.find((owner) => owner.id === candidate.ownerId)?.name,
        ...resultOf(candidate),
      },
    ];
  });
}

export const exportCandidates = procedure({
  access: ["people.export"],
  route: "GET /candidates/export",
  summary: "Export every candidate that the list's filters match, in a form that imports back",
  audit: "candidates.exported",
  ...CSV_ROUTE,
})
  .input(candidateQuery.omit(withoutPaging))
  .output(download)
  .handler(async ({ input, context: { db, actor, services } }) => {
    const catalogue = await readCatalogue(db);
    const { timeZone, unusedParts } = await readSettings(db);
    // Who is in it is settled now, so that changes during the download can neither repeat nor drop anybody.
    const matching = await db
      .select({ id: candidates.id })
      .from(candidates)
      .where(await candidateFilters(db, actor, input))
      .orderBy(...CANDIDATE_ORDERS[input.sort]);
    const read = headingReader(catalogue);
    const unused = unusedParts.flatMap((part) => HEADINGS_OF[part] ?? []);
    const columns = [
      ...HEADINGS.filter((heading) => !unused.includes(heading)).map((heading) => [
        heading,
        (line: Line) => line[heading] ?? null,
      ]),
      // A skill may be named like a field.
      ...catalogue.skills.map((skill) => [
        skillOf(read(skill)) && !isBuiltIn(skill) ? skill : `${skill} grade`,
        (line: Line) => line[skillTarget(skill)] ?? null,
      ]),
      ...catalogue.fields.flatMap(({ key, sensitive }) =>
        sensitive ? [] : [[key, (line: Line) => line[fieldTarget(key)] ?? null]],
      ),
      ["mailLanguage", (line: Line) => line.mailLanguage ?? null],
      ["Record owner", (line: Line) => line.owner ?? null],
      ...((await db.$count(candidates, isNotNull(candidates.externalId)))
        ? [["externalId", (line: Line) => line.externalId ?? null]]
        : []),
    ];
    return csvExport<Line>("candidates", Object.fromEntries(columns), async ({ page, pageSize }) => {
      const ids = matching.slice((page - 1) * pageSize, page * pageSize).map(({ id }) => id);
      return { items: await linesOf(services.databases.long, ids, catalogue, timeZone), total: matching.length };
    });
  });
