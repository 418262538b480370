import type { ReactNode } from "react";
import { Link } from "react-router";
import { programmePath, shapeOf } from "~/features/school/labels";
import type { Programme } from "~/features/school/schemas";
import { t } from "~/platform/macros";
import { Tags } from "~/ui/tag";
import { Kicker, MoreLink, TintedCards } from "./sections";
export function ProgrammeCards({
  programmes,
  applyLinks,
}: {
  programmes: Programme[];
  applyLinks?: boolean | undefined;
}): ReactNode {
  return (
    <TintedCards>
      {programmes.map((programme) => {
        const { code, name, summary, skills, applicationsOpen } = programme;
        return (
          <article key={code}>
            <Kicker>{shapeOf(programme).join(" · ")}</Kicker>
            <h3>
              <Link to={programmePath(code)}>{name}</Link>
            </h3>
            <p>{summary}</p>
            <Tags items={skills} />
            {applyLinks && (
              <MoreLink to={`/future-cohorts?course=${encodeURIComponent(code)}`}>
                {applicationsOpen ? t`Apply to` : t`Join the waitlist for`} {name}
              </MoreLink>
            )}
          </article>
        );
      })}
    </TintedCards>
  );
}
