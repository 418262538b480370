import { type SQL, sql } from "drizzle-orm";
import { groupOfAnswer } from "~/features/candidates/demographics";
import { demographics } from "~/features/candidates/server/tables";
import { GROUP_RATES, type GroupRate } from "~/features/funders/measures";
import type { FunderFigures, Gaps, GroupFigures } from "~/features/funders/report-schemas";
import { groupsUnder, NOT_ANSWERED, TRAITS, type Trait } from "~/features/reports/fairness/labels";
import { readFigures } from "~/features/reports/server/read-figures";
import { maskCounts } from "~/features/talent/masking";
import { hoursOf } from "~/features/training/attendance/rules";
import type { Lists } from "~/platform/choices";
import { ratioOf } from "~/platform/ratio";
import type { Scope } from "~/platform/server/context";
import { readSettings } from "~/platform/server/settings";
import { PROOF_WAITS } from "./known-work";
import { GROUP_RULES, type Participants } from "./participants";
import { jobProofs, workQuestions } from "./tables";

/** Who is in each denominator, and who of them in its numerator. */
const RATES: Record<GroupRate | "served", [among: SQL, counted: SQL]> = {
  served: [GROUP_RULES.served, sql`true`],
  completed: [GROUP_RULES.exited, GROUP_RULES.completed],
  skillGains: [GROUP_RULES.in_training, sql`gain is not null`],
  credentials: [GROUP_RULES.credential_due, sql`credential is not null`],
  employedQ2: [GROUP_RULES.due_q2, sql`employed2`],
  employedQ4: [GROUP_RULES.due_q4, sql`employed4`],
};

type Tally = Record<keyof typeof RATES, [numerator: number, denominator: number]>;

type Answered = Record<Trait, string | null> & { tally: Tally };

const TALLY = sql`json_build_object(${sql.join(
  Object.entries(RATES).map(
    ([name, [among, counted]]) =>
      sql`${name}::text, array[count(*) filter (where ${among} and ${counted}), count(*) filter (where ${among})]`,
  ),
  sql`, `,
)})`;

/** `gaps`, each beside its question if it has one. A job whose proof waits for staff is nothing to ask about. */
export const OPEN_GAPS: SQL = sql`gaps left join ${workQuestions} question on question.candidate_id = gaps.candidate_id
    and coalesce(question.quarter::text, question.placement_id::text) = coalesce(gaps.quarter::text, gaps.placement_id::text)
  where not exists (select from ${jobProofs} where placement_id = gaps.placement_id and ${PROOF_WAITS})`;

/** Also a gap that has opened again since its answer, and one that was only offered on the page. */
export const NOT_ASKED: SQL = sql`(question.refused is not true and question.due_at is null and question.raised_at is null)`;

/** Each figure is masked by its own denominators. */
function groupsOf(answered: Answered[], lists: Lists, trait: Trait): GroupFigures[] {
  const labels = groupsUnder(lists, trait);
  const groupOf = (row: Answered): string =>
    Object.hasOwn(labels, groupOfAnswer(row[trait])) ? groupOfAnswer(row[trait]) : NOT_ANSWERED;
  const sum = (group: string, name: keyof Tally, part: 0 | 1): number =>
    answered.reduce((total, row) => total + (groupOf(row) === group ? row.tally[name][part] : 0), 0);
  const shown = (name: keyof Tally) =>
    maskCounts(Object.fromEntries(Object.keys(labels).map((group) => [group, sum(group, name, 1)])));
  return Object.entries(labels).map(([code, group]) => {
    const rates = (Object.keys(GROUP_RATES) as GroupRate[]).map((name) => {
      const people = shown(name)[code];
      return [name, people ? ratioOf(sum(code, name, 0), people) : null];
    });
    return { trait: TRAITS[trait], group, served: shown("served")[code] ?? null, ...Object.fromEntries(rates) };
  });
}

type Counted = Pick<Gaps, "unknownQ2" | "unknownQ4" | "unprovenJobs"> &
  Record<"minutes" | "withEarnings" | "excluded", number> & {
    tally: Tally;
    median: number | null;
    asking: Pick<Gaps, "toAsk" | "beingAsked" | "withCoaches">;
    answered: Answered[] | null;
  };

export async function countFigures(
  scope: Scope,
  { clause, selection }: Participants,
  { byGroup, to }: { byGroup: boolean; to?: string | undefined },
): Promise<{ figures: FunderFigures; gaps: Gaps }> {
  // Without the excluded, whose group would show as the difference between two denominators.
  const answered = sql`(select json_agg(alike) from (
    select gender, ethnicity, veteran, disabilities as disability, ${TALLY} as tally
    from participants left join ${demographics} using (candidate_id) where not excluded group by 1, 2, 3, 4) alike)`;
  const [row] = await readFigures<Counted>(
    scope,
    sql`${clause}
    select ${TALLY} as tally, (select coalesce(sum(minutes), 0)::float8 from attended) as minutes, count(earnings)::int as "withEarnings",
      percentile_cont(0.5) within group (order by earnings) as median, count(*) filter (where excluded)::int as excluded,
      count(*) filter (where gap2)::int as "unknownQ2", count(*) filter (where gap4)::int as "unknownQ4",
      (select count(placement_id)::int from gaps) as "unprovenJobs",
      (select json_build_object('toAsk', count(*) filter (where unasked), 'beingAsked', count(*) filter (where asked),
          'withCoaches', count(*) filter (where raised))
        from (select bool_or(${NOT_ASKED}) as unasked, bool_or(due_at is not null) as asked,
            bool_or(raised_at is not null) as raised
          from ${OPEN_GAPS} group by gaps.candidate_id) people) as asking,
      ${byGroup ? answered : sql`null`} as answered
    from participants`,
  );
  if (!row) throw new Error("A count has a row.");
  const { tally, median, unknownQ2, unknownQ4, unprovenJobs } = row;
  const { lists } = await readSettings(scope.db);
  const figures = {
    served: tally.served[1],
    exited: tally.completed[1],
    completed: tally.completed[0],
    hoursAttended: hoursOf(row.minutes),
    skillGains: ratioOf(...tally.skillGains),
    credentials: ratioOf(...tally.credentials),
    employedQ2: ratioOf(...tally.employedQ2),
    employedQ4: ratioOf(...tally.employedQ4),
    medianEarningsCents: median === null ? null : 100 * Math.round(median / 100),
    earningsKnown: ratioOf(row.withEarnings, tally.employedQ2[0]),
    excluded: row.excluded,
    incomplete: !to || to >= selection.today,
    groups: byGroup
      ? (Object.keys(TRAITS) as Trait[]).flatMap((trait) => groupsOf(row.answered ?? [], lists, trait))
      : [],
  };
  return { figures, gaps: { unknownQ2, unknownQ4, unprovenJobs, ...row.asking } };
}
