import { IconSearch, IconZoomQuestion } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Form } from "react-router";
import { groupsOf, type Group as ResultGroup } from "~/features/search/groups";
import { searchQuery } from "~/features/search/schemas";
import { ResultPanels } from "~/features/search/ui/result-panels";
import { Button } from "~/ui/kit/button";
import { TextInput } from "~/ui/kit/inputs";
import { Group } from "~/ui/kit/layout";
import { readQuery } from "~/ui/lists/listing";
import { EmptyState, PageHeader } from "~/ui/surfaces";
import type { Route } from "./+types/search";
import { destinationsOf } from "./destinations";

export async function loader({
  request,
  context: { api },
}: Route.LoaderArgs): Promise<{ q: string; groups: ResultGroup[] }> {
  const query = readQuery(request, searchQuery, { pageSize: "10" });
  const { q = "", pageSize } = query;
  const { user } = await api.auth.getSession();
  const { unusedParts } = await api.school.getSchool();
  return {
    q,
    groups: groupsOf(
      q,
      user ? destinationsOf({ ...user, unusedParts }) : [],
      await api.search.searchSchool(query),
      pageSize,
    ),
  };
}

export default function Search({ loaderData: { q, groups } }: Route.ComponentProps): ReactNode {
  return (
    <>
      <PageHeader title="Search" lead="Find a person, an organization, a cohort or a page." />
      <Form role="search">
        <Group gap="xs" wrap="nowrap" maw="40rem">
          <TextInput
            key={q}
            type="search"
            name="q"
            flex={1}
            aria-label="Name, email address, skill or page"
            placeholder="Name, email, skill or page"
            defaultValue={q}
            maxLength={200}
            leftSection={<IconSearch size={18} aria-hidden />}
          />
          <Button type="submit" size="md">
            Search
          </Button>
        </Group>
      </Form>
      <ResultPanels groups={groups} />
      {q && groups.length === 0 && (
        <EmptyState icon={IconZoomQuestion} title={`Nothing matches “${q}”`}>
          Try fewer words, or a part of the name.
        </EmptyState>
      )}
    </>
  );
}
