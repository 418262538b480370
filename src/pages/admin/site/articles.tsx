import { IconArticle, IconPlus } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { ARTICLE_STATES } from "~/features/site/labels";
import { ownArticleQuery } from "~/features/site/schemas";
import type { ArticleCard } from "~/features/site/views";
import { byId } from "~/platform/fields";
import { formatDate } from "~/platform/time";
import { DeleteButton } from "~/ui/confirm-dialog";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Button } from "~/ui/kit/button";
import { Text } from "~/ui/kit/text";
import { DataTable } from "~/ui/lists/data-table";
import { ExportButton } from "~/ui/lists/export-button";
import { filterOf } from "~/ui/lists/filters";
import { ListView } from "~/ui/lists/list-view";
import { type Listing, loadListing } from "~/ui/lists/listing";
import { EmptyState } from "~/ui/surfaces";
import { Tag, Tags } from "~/ui/tag";
import type { Route } from "./+types/articles";
import { WebsiteHeader } from "./website-header";

export { clientAction } from "~/ui/forms/client-action";

export function loader({ request, context: { api } }: Route.LoaderArgs): Promise<Listing<ArticleCard>> {
  return loadListing(request, ownArticleQuery, api.site.listOwnArticles);
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, withForm(byId, args.context.api.site.deleteArticle));
}

export default function Articles({ loaderData: list }: Route.ComponentProps): ReactNode {
  return (
    <>
      <WebsiteHeader title="Articles" lead="They appear under Resources, and the latest two on the home page.">
        <ExportButton from="/api/v1/site/articles/export" />
        <Button component={Link} to="/admin/site/articles/new" leftSection={<IconPlus size={17} aria-hidden />}>
          New article
        </Button>
      </WebsiteHeader>
      <ListView
        list={list}
        searchLabel="Search titles and tags"
        filters={[filterOf("state", "State", "Any state", ARTICLE_STATES)]}
        empty={
          <EmptyState icon={IconArticle} title="No articles yet">
            Until you publish one, the home page leaves that section out.
          </EmptyState>
        }
      >
        <DataTable
          caption="Articles"
          rows={list.items}
          columns={{
            Title: ({ id, title, readMinutes }) => (
              <>
                <Text component={Link} to={`/admin/site/articles/${id}`} fw={600} fz="inherit">
                  {title}
                </Text>
                <Text size="xs" c="dimmed">
                  {readMinutes} min read
                </Text>
              </>
            ),
            Tags: ({ tags }) => <Tags items={tags} />,
            State: ({ state }) => <Tag tone={state === "published" ? "good" : "warm"}>{ARTICLE_STATES[state]}</Tag>,
            Date: ({ date }) => date && formatDate(date),
            Actions: ({ id, title }) => <DeleteButton id={id} what={`“${title}”`} />,
          }}
        />
      </ListView>
    </>
  );
}
