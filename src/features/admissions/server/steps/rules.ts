import { eq } from "drizzle-orm";
import { UNDECIDED } from "~/features/admissions/case-rules";
import { askedBlocks, blocksOf } from "~/features/admissions/form";
import type { ApplicationAnswers } from "~/features/admissions/schemas";
import type { Case } from "~/features/admissions/server/case-key";
import type { FormVersion } from "~/features/admissions/server/forms";
import { findings } from "~/features/admissions/server/tables";
import type { Circumstance } from "~/features/admissions/steps/eligibility";
import { answerTo, meets, ruleQuestions } from "~/features/admissions/steps/eligibility";
import type { Rule, RuleQuestion } from "~/features/admissions/steps/plan-schemas";
import { readFields } from "~/features/school/server/fields";
import type { Place } from "~/platform/places";
import type { Scope } from "~/platform/server/context";
import { readPlace } from "~/platform/server/places/read-place";
import { countryOf, readSettings, schoolToday } from "~/platform/server/settings";
import { written } from "~/platform/words";
// Rules of eligibility, as they are put to an application when it comes.

export type Finding = Omit<typeof findings.$inferInsert, "applicationId">;

export async function readRuleQuestions({ db }: Scope): Promise<RuleQuestion[]> {
  return ruleQuestions(await readFields(db), (await readSettings(db)).lists);
}

/** Looking a place up is slow, and many people give the same. */
export async function locator({ db }: Scope): Promise<Circumstance["locate"]> {
  const [home, known] = [countryOf(await readSettings(db)), new Map<string, Place>()];
  return (text) => {
    const place = known.get(text) ?? readPlace(text, home);
    known.set(text, place);
    return place;
  };
}

export async function problemWith(scope: Scope, rule: Rule, questions: RuleQuestion[]): Promise<string | undefined> {
  const question = questions.find(({ key }) => key === rule.key);
  if (!question) return "Choose a question that the form asks. No rule can read a demographic or sensitive answer.";
  if (question.test === "choice")
    return question.choices.some(({ code }) => rule.codes.includes(code))
      ? undefined
      : "Tick the answers that meet it.";
  if (question.test !== "place")
    return (rule.least ?? rule.most) === undefined ? "Give a least, a most or both." : undefined;
  const locate = await locator(scope);
  const lost = rule.places.find((name) => {
    const place = locate(name);
    return !place.known || place.vague;
  });
  if (lost) return `“${lost}” was not found. Write a town with its state, a state or a country.`;
  return rule.places.length === 0 ? "Name at least one place." : undefined;
}

export async function judge(
  scope: Scope,
  rules: Rule[],
  form: FormVersion,
  answers: ApplicationAnswers,
): Promise<Finding[]> {
  if (rules.length === 0) return [];
  const { lists } = await readSettings(scope.db);
  const questions = ruleQuestions(form.fields, lists);
  const asked = askedBlocks(form, lists, (key) => answerTo(key, answers) ?? []);
  const circumstance = { day: await schoolToday(scope), locate: await locator(scope) };
  return rules.flatMap((rule): Finding | [] => {
    const isRuledOut = blocksOf(form.pages).some((block) => block.key === rule.key && !asked.includes(block));
    const test = questions.find(({ key }) => key === rule.key)?.test;
    const met = isRuledOut || (test && meets(rule, test, answerTo(rule.key, answers), circumstance));
    const { id: ruleId, name, explanation } = rule;
    return met ? [] : { ruleId, name, explanation, effect: met === false ? rule.effect : "unknown" };
  });
}

export const explanationsOf = (all: Finding[]): string[] => [
  ...new Set(
    all.flatMap(
      ({ effect, explanation, overruledAt }) => (effect === "stop" && !overruledAt && written(explanation)) || [],
    ),
  ),
];

/** What staff have overruled in this try stays so. A stop that a changed answer has got round is flagged. */
export async function withEarlierFindings(
  { db }: Scope,
  standing: Case | undefined,
  fresh: Finding[],
): Promise<Finding[]> {
  if (!standing?.applicationId || !UNDECIDED.includes(standing.state)) return fresh;
  const earlier = await db.select().from(findings).where(eq(findings.applicationId, standing.applicationId));
  const avoided = earlier.filter(
    ({ effect, overruledAt, ruleId }) =>
      (effect === "stop" || effect === "changed") &&
      !overruledAt &&
      !fresh.some((one) => one.ruleId === ruleId && one.effect !== "unknown"),
  );
  return [
    ...fresh
      .filter(({ ruleId }) => !avoided.some((one) => one.ruleId === ruleId))
      .map((finding) => {
        const { overruledAt, overruledBy, reason } =
          earlier.find(({ ruleId, effect }) => ruleId === finding.ruleId && effect === finding.effect) ?? {};
        return { ...finding, overruledAt, overruledBy, reason };
      }),
    ...avoided.map(({ ruleId, name }) => ({ ruleId, name, effect: "changed" as const })),
  ];
}

export async function findingsOf(
  { db }: Scope,
  { applicationId }: Pick<Case, "applicationId">,
): Promise<(typeof findings.$inferSelect)[]> {
  return applicationId
    ? db.select().from(findings).where(eq(findings.applicationId, applicationId)).orderBy(findings.name)
    : [];
}
