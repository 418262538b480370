import { sql } from "drizzle-orm";
import { candidates, stageEvents } from "~/features/candidates/server/tables";
import { RATINGS } from "~/features/interviews/labels";
import { feedback, interviews } from "~/features/interviews/server/tables";
import type { Selection } from "~/features/reports/server/filters";
import { ofCohort } from "~/features/reports/server/journeys";
import { readFigures } from "~/features/reports/server/read-figures";
import { LOW_RATING } from "~/features/reports/skill-gaps/labels";
import type { Scope } from "~/platform/server/context";

export type RatingTally = Record<"given" | "points" | "low", number> & {
  programmeId: string;
  rating: keyof typeof RATINGS;
};

/** An interview belongs to the programme that the person was in at the time. */
export function countRatings(scope: Scope, selection: Selection): Promise<RatingTally[]> {
  const each = Object.keys(RATINGS).map((name) => sql`(${name}::text, (ratings -> ${name}::text)::int)`);
  return readFigures<RatingTally>(
    scope,
    sql`with alike as (
      select coalesce(held.programme_id, person.programme_id) as programme_id, ratings, count(*) as forms
      from ${feedback} join ${interviews} interview on interview.id = interview_id
        join ${candidates} person on person.id = candidate_id
        left join (select distinct on (cause_id) cause_id, programme_id from ${stageEvents}
          where stage = 'interviewed' order by cause_id, id) held on cause_id = interview_id
      where ${selection.instantInPeriod(sql`submitted_at`)} and ${ofCohort(selection)}
      group by 1, 2)
    select programme_id as "programmeId", rating, sum(forms)::int as given, sum(forms * points)::int as points,
      coalesce(sum(forms) filter (where points <= ${LOW_RATING}), 0)::int as low
    from alike, lateral (values ${sql.join(each, sql`, `)}) rated(rating, points)
    group by programme_id, rating`,
  );
}
