import type { ReactNode } from "react";
import { applyPath } from "~/features/candidates/paths";
import type { PublishedCohort } from "~/features/reports/outcomes/schemas";
import { OutcomeHeadlines } from "~/features/reports/ui/outcome-figures";
import { programmePath, shapeOf } from "~/features/school/labels";
import type { ProgrammePage } from "~/features/school/schemas";
import { SHARE_IMAGE } from "~/features/site/labels";
import { Paragraphs, Story } from "~/features/site/ui/page-view";
import { CohortScene } from "~/features/site/ui/scenes";
import { ActionLink, CheckList, Closing, Features, Hero, MoreLink, Section } from "~/features/site/ui/sections";
import { formatPrice } from "~/platform/money";
import { formatDate } from "~/platform/time";
import { PageTitle, useSchool } from "~/ui/school";
import { ShareMeta } from "~/ui/share-meta";
import type { Route } from "./+types/programme";

export async function loader({
  params,
  context: { api },
}: Route.LoaderArgs): Promise<{ programme: ProgrammePage; outcomes: PublishedCohort[] }> {
  const programme = await api.training.getProgrammePage(params);
  return { programme, outcomes: (await api.outcomes.listPublishedOutcomes({ course: programme.code })).items };
}

export default function ProgrammeView({ loaderData: { programme, outcomes } }: Route.ComponentProps): ReactNode {
  const { currency } = useSchool();
  const { code, name, summary, description, skills, facts, cohorts, priceCents, applicationsOpen } = programme;
  const price = priceCents > 0 ? formatPrice(priceCents, currency) : "Free";
  const [latest] = outcomes;
  const apply = <ActionLink to={applyPath(code)}>{applicationsOpen ? "Apply Now" : "Join the waitlist"}</ActionLink>;
  return (
    <>
      <PageTitle>{name}</PageTitle>
      <ShareMeta title={name} description={summary} path={programmePath(code)} image={SHARE_IMAGE.path} />
      <Hero kicker={[...shapeOf(programme), price].join(" · ")} title={name} lead={summary} art={<CohortScene />}>
        <div>
          {!applicationsOpen && <p style={{ marginBottom: "0.75rem" }}>Applications are closed for now.</p>}
          {apply}
        </div>
      </Hero>
      <Section tone="band" title="What you will learn" aside={<CheckList items={skills} />}>
        <Story>
          <Paragraphs text={description ?? undefined} />
          {facts.map(({ title, text }) => (
            <p key={title}>
              <strong>{title}.</strong> {text}
            </p>
          ))}
        </Story>
      </Section>
      {cohorts.length > 0 && (
        <Section title={cohorts.some(({ campus }) => campus) ? "Dates and campuses" : "Dates"}>
          <Features
            boxed
            items={cohorts.map(({ name: title, startsOn, endsOn, campus }) => ({
              title,
              icon: "calendar",
              text: [`${formatDate(startsOn)} to ${formatDate(endsOn)}`, campus?.name, campus?.address]
                .filter(Boolean)
                .join("\n"),
            }))}
          />
        </Section>
      )}
      {latest && (
        <Section
          kicker="Outcomes"
          title={`What became of ${latest.name}`}
          lead={<MoreLink to="/outcomes">Every cohort, and how we count</MoreLink>}
        >
          {latest.incomplete && <p>These figures were taken before the cohort's 180 days had ended.</p>}
          <OutcomeHeadlines figures={latest} />
        </Section>
      )}
      <Closing title={applicationsOpen ? "Ready when you are" : "Hear when it reopens"}>{apply}</Closing>
    </>
  );
}
