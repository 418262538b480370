import { IconHourglass } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { recordPath } from "~/features/candidates/paths";
import { RETAINED } from "~/features/privacy/labels";
import { type DuePerson, dueQuery } from "~/features/privacy/schemas";
import { Instant } from "~/ui/instant";
import { DataTable } from "~/ui/lists/data-table";
import { ListView } from "~/ui/lists/list-view";
import { type Listing, loadListing, readQuery } from "~/ui/lists/listing";
import { EmptyState, PageHeader } from "~/ui/surfaces";
import type { Route } from "./+types/due";

const DEFAULTS = { kind: "applicants", months: "24" };

export async function loader({
  request,
  context: { api },
}: Route.LoaderArgs): Promise<{ list: Listing<DuePerson>; kind: "applicants" | "students"; months: number }> {
  const { kind, months } = readQuery(request, dueQuery, DEFAULTS);
  return { kind, months, list: await loadListing(request, dueQuery, api.retention.listDuePeople, DEFAULTS) };
}

export default function Due({ loaderData: { list, kind, months } }: Route.ComponentProps): ReactNode {
  return (
    <>
      <PageHeader
        title={RETAINED[kind]}
        lead={`A period of ${months} month${months === 1 ? "" : "s"} would erase these people.`}
        back={{ to: "/admin/privacy/retention", label: "Retention" }}
      />
      <ListView
        list={list}
        searchLabel="Search by name or email"
        scope={{ kind, months: String(months) }}
        empty={<EmptyState icon={IconHourglass} title="Nobody is due" />}
      >
        <DataTable
          caption="People who would be erased"
          rows={list.items}
          wide="Email"
          columns={{
            Name: ({ id, name }) => <Link to={recordPath(id)}>{name}</Link>,
            Email: ({ email }) => email,
            "On record since": ({ createdAt }) => <Instant value={createdAt} as="date" />,
          }}
        />
      </ListView>
    </>
  );
}
