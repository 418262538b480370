import * as z from "zod";
import { labelledAnswers, shownAnswers } from "~/features/school/field-schemas";
import { LANGUAGES } from "~/platform/code";
import { id, isStorable, oneOf, optionalText, writtenText } from "~/platform/fields";
import { LIMITS } from "~/platform/limits";
import { syncedListQuery } from "~/platform/lists";
import { RELOCATE } from "./background-labels";
import { BY_WILLINGNESS, CANDIDATE_ROLES, EXAM_FLAGS } from "./labels";
import { STAGES } from "./stages";

export const candidateQuery = syncedListQuery.extend({
  course: optionalText(),
  sort: z.enum(["name", "grade", "newest"]).default("name"),
  /** Staff only. */
  stage: oneOf(STAGES).optional(),
  /** Staff only. */
  role: oneOf(CANDIDATE_ROLES).optional(),
  /** Staff only: another way to ask for the role CAS, or PT. */
  available: z.boolean().optional(),
  /** Staff only. */
  examFlag: oneOf(EXAM_FLAGS).optional(),
  /** Staff only. */
  universityId: z.union([id, z.literal("none")]).optional(),
  /** Staff only. */
  ownerId: z.union([id, z.literal(["me", "none"])]).optional(),
  externalId: optionalText().describe("Staff only: the one with this id in another system."),
  language: optionalText(20).describe("Staff only: a tag such as `es`, or `none`."),
  cohortId: id.optional(),
  campusId: id.optional(),
  field: z
    .record(z.string().max(40), z.coerce.string().trim().max(200).refine(isStorable))
    .optional()
    .describe("By the key of one of the school's own fields. A number or date may be a range, such as `18..24`."),
  withFields: z.boolean().optional().describe("Staff only: each item has the fields that are columns of the list."),
  ids: z
    .string()
    .max(37 * LIMITS.pageSize)
    .refine((ids) => ids.split(",").every((one) => id.safeParse(one).success), "This is not a list of ids.")
    .optional()
    .describe("Only these, separated by commas."),
  minGrade: z.number().min(0).max(100).optional(),
  /** Employers only. */
  saved: z.boolean().optional(),
  skills: optionalText(300)
    .refine((skills = "") => skills.split(",").length <= 12, "Name at most 12 skills.")
    .describe("Separated by commas. Each must be self-declared, graded in coursework or shown in a coding task."),
  relocate: z.enum(BY_WILLINGNESS).optional().describe("Willing to move at least this far."),
});

export const candidateSummary = z.object({
  id,
  first: z.string(),
  last: z.string(),
  course: z.string(),
  courseName: writtenText,
  /** What a graduate of the programme is called, such as Full-Stack Developer. */
  title: writtenText,
  grades: z.array(z.number().nullable()).describe("Six: the overall grade, then the first five skills."),
  skillGrades: z
    .array(z.object({ label: writtenText, value: z.number().nullable(), weight: z.int() }))
    .describe("Every skill."),
  gradeLabels: z.array(writtenText),
  photoUrl: z.string().nullable(),
  location: z.string().nullable(),
  cohort: writtenText.nullable(),
  // For employers.
  saved: z.boolean().optional(),
  nameHidden: z.boolean().optional().describe("`first` and `last` are a stand-in, and files and links are left out."),
  // For staff.
  email: z.string().optional(),
  externalId: z.string().nullish(),
  stage: oneOf(STAGES).optional(),
  examFlag: z.enum(["pending", "pass", "fail"]).optional(),
  examScore: z.int().nullable().optional(),
  fields: shownAnswers.optional(),
});

export type CandidateSummary = z.output<typeof candidateSummary>;

const period = { start: z.string(), end: z.string().nullable() };

const profileFile = z
  .object({
    url: z.string(),
    name: z.string(),
    contentType: z.string(),
    size: z.int(),
    pagesUrl: z.string().optional().describe("The text of a DOCX resume."),
  })
  .nullable();

export const candidateProfile = candidateSummary.extend({
  /** For staff. */
  phone: z.string().nullish(),
  place: z.string().nullable().describe("What `location` was taken to mean. Null if it was not recognized."),
  fields: shownAnswers,
  profileFields: labelledAnswers.describe("Those that employers see."),
  headline: z.string().nullable(),
  desiredRole: z.string().nullable(),
  relocate: oneOf(RELOCATE).nullable(),
  skills: z.array(z.string()).describe("Self-declared."),
  projects: z.array(z.object({ name: z.string(), description: z.string().optional(), url: z.string().optional() })),
  mentor: z
    .object({
      name: z.string(),
      title: z.string(),
      photoUrl: z.string().nullable(),
      recommendation: z.string().nullable(),
    })
    .nullable(),
  credentials: z
    .array(
      z.object({
        name: z.string(),
        issuer: z.string().nullable(),
        earnedOn: z.string(),
        expiresOn: z.string().nullable(),
      }),
    )
    .describe("Earned elsewhere, confirmed by the school, and not expired."),
  assessedCode: z.array(
    z.object({
      task: writtenText,
      language: oneOf(LANGUAGES),
      code: z.string(),
      testsRun: z.int(),
      testsPassed: z.int(),
      handScore: z.int().nullable(),
    }),
  ),
  resume: profileFile,
  video: profileFile,
  presentation: profileFile,
  education: z.array(
    z.object({
      institution: z.string(),
      degreeLevel: z.string().nullable(),
      degree: z.string().nullable(),
      ...period,
      start: period.start.nullable(),
    }),
  ),
  experience: z.array(
    z.object({ title: z.string(), company: z.string(), accomplishments: z.array(z.string()), ...period }),
  ),
});

export type CandidateProfile = z.output<typeof candidateProfile>;
