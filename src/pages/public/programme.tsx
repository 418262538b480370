import type { ReactNode } from "react";
import type { PublishedCohort } from "~/features/reports/outcomes/schemas";
import { OutcomeHeadlines } from "~/features/reports/ui/outcome-figures";
import { applyPath, programmePath, shapeOf } from "~/features/school/labels";
import type { ProgrammePage } from "~/features/school/schemas";
import { SHARE_IMAGE } from "~/features/site/share-image";
import { CohortScene } from "~/features/site/ui/scenes";
import { ActionLink, CheckList, Closing, Features, Hero, MoreLink, Section } from "~/features/site/ui/sections";
import { Paragraphs, Story } from "~/features/site/ui/story";
import { Trans, t } from "~/platform/macros";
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
  const price = priceCents > 0 ? formatPrice(priceCents, currency) : t`Free`;
  const [latest] = outcomes;
  const apply = <ActionLink to={applyPath(code)}>{applicationsOpen ? t`Apply Now` : t`Join the waitlist`}</ActionLink>;
  return (
    <>
      <PageTitle>{name}</PageTitle>
      <ShareMeta title={name} description={summary} path={programmePath(code)} image={SHARE_IMAGE.path} />
      <Hero kicker={[...shapeOf(programme), price].join(" · ")} title={name} lead={summary} art={<CohortScene />}>
        <div>
          {!applicationsOpen && (
            <p style={{ marginBottom: "0.75rem" }}>
              <Trans>Applications are closed for now.</Trans>
            </p>
          )}
          {apply}
        </div>
      </Hero>
      <Section tone="band" title={t`What you will learn`} aside={<CheckList items={skills} />}>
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
        <Section title={cohorts.some(({ campus }) => campus) ? t`Dates and campuses` : t`Dates`}>
          <Features
            boxed
            items={cohorts.map(({ name: title, startsOn, endsOn, campus }) => ({
              title,
              icon: "calendar",
              text: [t`${formatDate(startsOn)} to ${formatDate(endsOn)}`, campus?.name, campus?.address]
                .filter(Boolean)
                .join("\n"),
            }))}
          />
        </Section>
      )}
      {latest && (
        <Section
          kicker={t`Outcomes`}
          title={t`What became of ${latest.name}`}
          lead={
            <MoreLink to="/outcomes">
              <Trans>Every cohort, and how we count</Trans>
            </MoreLink>
          }
        >
          {latest.incomplete && (
            <p>
              <Trans>These figures were taken before the cohort's 180 days had ended.</Trans>
            </p>
          )}
          <OutcomeHeadlines figures={latest} />
        </Section>
      )}
      <Closing title={applicationsOpen ? t`Ready when you are` : t`Hear when it reopens`}>{apply}</Closing>
    </>
  );
}
