import type { ReactNode } from "react";
import { Tags } from "~/ui/surfaces";
import { Kicker, MoreLink, TintedCards } from "./sections";

export interface Offer {
  code: string;
  name: string;
  summary: string;
  weeks: number;
  hoursPerWeek: number;
  skills: string[];
  applicationsOpen: boolean;
}

export function ProgrammeCards({ programmes, applyLinks }: { programmes: Offer[]; applyLinks?: boolean }): ReactNode {
  return (
    <TintedCards>
      {programmes.map(({ code, name, summary, weeks, hoursPerWeek, skills, applicationsOpen }) => (
        <article key={code}>
          <Kicker>
            {weeks} weeks · {hoursPerWeek} hours per week · remote-friendly
          </Kicker>
          <h3>{name}</h3>
          <p>{summary}</p>
          <Tags items={skills} />
          {applyLinks && (
            <MoreLink to={`/future-cohorts?course=${encodeURIComponent(code)}`}>
              {applicationsOpen ? "Apply to" : "Join the waitlist for"} {name}
            </MoreLink>
          )}
        </article>
      ))}
    </TintedCards>
  );
}
