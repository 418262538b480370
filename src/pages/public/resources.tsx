import { IconArticle } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link, useSearchParams } from "react-router";
import { articleQuery } from "~/features/site/schemas";
import { ArticleRows } from "~/features/site/ui/article-cards";
import { ActionLink, Closing, Hero, Section } from "~/features/site/ui/sections";
import type { ArticleCard } from "~/features/site/views";
import { Trans, t } from "~/platform/macros";
import { Stack } from "~/ui/kit/layout";
import { type Listing, loadListing } from "~/ui/lists/listing";
import { Pager, Results } from "~/ui/lists/pager";
import { Notice } from "~/ui/notice";
import { EmptyState, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/resources";
import { ListedTitle } from "./listed-title";

export function loader({ request, context: { api } }: Route.LoaderArgs): Promise<Listing<ArticleCard>> {
  return loadListing(request, articleQuery, api.site.listArticles, { pageSize: "10" });
}

export default function Resources({ loaderData: list }: Route.ComponentProps): ReactNode {
  const [params] = useSearchParams();
  const [wanted, [first]] = [params.get("tag"), list.items];
  const tag = first?.tagLabels[first.tags.indexOf(wanted ?? "")] ?? wanted;
  return (
    <>
      <ListedTitle />
      <Hero
        kicker={t`Resources`}
        title={t`Keep Up To Date`}
        lead={t`Advice on learning, interviewing and getting through your first months at work.`}
      />
      <Section>
        <Results>
          {tag && (
            <Notice>
              <Trans>
                Articles tagged “{tag}”. <Link to="/resources">Show all</Link>
              </Trans>
            </Notice>
          )}
          {list.items.length > 0 ? (
            <Stack gap="xl">
              <ArticleRows articles={list.items} level="h2" />
              {list.total > list.pageSize && <Pager list={list} />}
            </Stack>
          ) : (
            <Panel>
              <EmptyState icon={IconArticle} title={t`No articles here yet`}>
                <Trans>Tell us below what you would like to read.</Trans>
              </EmptyState>
            </Panel>
          )}
        </Results>
      </Section>
      <Closing title={t`Want to learn about something specific?`} lead={t`Your question may become our next article.`}>
        <ActionLink to="/#contactUs">
          <Trans>Let Us Know</Trans>
        </ActionLink>
      </Closing>
    </>
  );
}
