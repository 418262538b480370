import { z } from "zod";
import { choice, choiceCode } from "~/platform/choice-fields";
import { EDIT_FIELDS } from "~/platform/edit-fields";
import { asJson, id, oneOf, optionalText, paragraphs, requiredText, wholeNumber } from "~/platform/fields";
import { idsOf } from "~/platform/grouping";
import { LOCAL_MILES } from "~/platform/places";
import { isBuiltInStep, OFFER_STEP, STEP_KINDS } from "./kinds";

const partId = z
  .string()
  .regex(/^[\w-]{1,40}$/, "Give an id of up to 40 letters, digits and hyphens.")
  .describe("Made up by the sender. It stays when the wording changes.");

const haveOwnIds = (parts: { id: string }[]): boolean => new Set(idsOf(parts)).size === parts.length;

function parts<Part extends z.ZodType<{ id: string }>>(
  part: Part,
  most: number,
  what: string,
): z.ZodDefault<z.ZodArray<Part>> {
  return z
    .array(part)
    .max(most, `Use at most ${most} ${what}.`)
    .refine(haveOwnIds, `Two ${what} have one id.`)
    .default([]);
}

const step = z
  .object({
    id: partId,
    kind: oneOf(STEP_KINDS),
    title: optionalText().describe("Without it, that of its kind."),
    instructions: paragraphs(2000),
    documents: parts(z.object({ id: partId, label: requiredText("Please name each document.", 200) }), 10, "documents"),
    minutes: wholeNumber("minutes", 10, 180).default(30).describe("Of an interview."),
    reviewers: wholeNumber("a number of reviewers", 1, 5).default(1),
    inTurn: z.boolean().default(false).describe("Reviewers are assigned in turn, and not by hand."),
    staffIds: z.array(id).max(100).default([]).describe("Who interviews or reviews. Empty for anybody who may."),
  })
  .refine(({ kind, documents }) => kind !== "documents" || documents.length > 0, "Name at least one document.")
  .refine(
    (one) => (isBuiltInStep(one) ? one.id === one.kind : !["form", "assessment", OFFER_STEP].includes(one.id)),
    "The form and the assessment have their kind as their id, and no other step has.",
  );

export type Step = z.output<typeof step>;

const steps = parts(step, 12, "steps")
  .refine((all) => all.every(({ kind }, index) => kind !== "form" || index === 0), "The form comes first.")
  .refine((all) => all.filter(({ kind }) => kind === "session").length < 2, "Use at most one information session.");

const criterion = z.object({ id: partId, name: requiredText("Please name each criterion."), help: optionalText(500) });

export type Criterion = z.output<typeof criterion>;

const rubric = parts(criterion, 10, "criteria");

export const RULE_EFFECTS = { flag: "Flag it for staff", stop: "Stop the application" } as const;

const rule = z
  .object({
    id: partId,
    name: requiredText("Please name the rule."),
    key: z.string("Please choose a question.").max(60).describe("Of a block of the form."),
    effect: oneOf(RULE_EFFECTS).default("flag"),
    explanation: paragraphs(2000).describe("What an applicant who is stopped is told."),
    least: z
      .number("Please enter a number.")
      .optional()
      .describe("Of a number, or of the age that a date of birth gives."),
    most: z.number("Please enter a number.").optional(),
    codes: z.array(choiceCode()).max(200).default([]).describe("The choices, of which one is enough."),
    places: z.array(requiredText("Please name the place.")).max(50, "List at most 50 places.").default([]),
    miles: wholeNumber("miles", 1, 1000).default(LOCAL_MILES).describe("From a town among `places`."),
  })
  .refine(
    ({ least = Number.NEGATIVE_INFINITY, most = Number.POSITIVE_INFINITY }) => least <= most,
    "The least is more than the most.",
  );

export type Rule = z.output<typeof rule>;

const rules = parts(rule, 20, "rules");

const plan = z.object({
  steps,
  rubric,
  rules,
  offerDays: wholeNumber("days", 1, 120).optional().describe("To accept a seat in. Without it there is no last day."),
  agreement: paragraphs(50_000).describe("Signed to accept a seat."),
});

export type Plan = z.output<typeof plan>;

export const byCourse = z.object({ course: requiredText("Please choose a program.") });

export const planInput = z.object({
  ...EDIT_FIELDS,
  ...byCourse.shape,
  ...plan.shape,
  askEverybody: z.boolean().default(false).describe("A new step is also asked of those who are past its place."),
});

const numbered =
  (noun: string) =>
  ([index]: PropertyKey[]): string =>
    index === undefined ? "" : `${noun} ${Number(index) + 1}: `;

export const planForm = planInput.extend({
  steps: asJson(steps, numbered("Step")),
  rubric: asJson(rubric, numbered("Criterion")),
  rules: asJson(rules, numbered("Rule")),
});

const ruleQuestion = z.object({
  key: z.string(),
  label: z.string(),
  test: z.enum(["age", "number", "choice", "place"]),
  choices: z.array(choice),
});

export type RuleQuestion = z.output<typeof ruleQuestion>;

export const editablePlan = z.object({
  course: z.string(),
  courseName: z.string(),
  plan,
  questions: z.array(ruleQuestion).describe("Those that a rule can read."),
  staff: z.array(z.object({ id, name: z.string() })).describe("Those who may interview and review."),
});

export type EditablePlan = z.output<typeof editablePlan>;

export const ruleTrialInput = byCourse.extend({ rule });

export const markTrialInput = z.object({
  id,
  passMark: wholeNumber("a pass mark", 1, 200),
  outOf: wholeNumber("questions", 1, 1000)
    .optional()
    .describe("For a draft. Without it, as many as the latest version has."),
});

export const trial = z.object({
  judged: z.int().describe("Past applicants for whom it can be worked out."),
  unknown: z.int().describe("The others."),
  turnedAway: z.int(),
  admitted: z.int().describe("Of those whom it turns away, as are the next two."),
  graduated: z.int(),
  hired: z.int(),
  letIn: z.int().describe("Who failed, and would have passed."),
  people: z
    .array(z.object({ id, name: z.string(), reached: z.enum(["hired", "graduated", "admitted", "applied"]) }))
    .describe("Up to 50 of those whom it turns away, the furthest first."),
});

export type Trial = z.output<typeof trial>;
