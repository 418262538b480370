import { IconZoomQuestion } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Form, Link, useSearchParams } from "react-router";
import { recordPath } from "~/features/candidates/paths";
import { type AuditEntry, auditQuery } from "~/features/privacy/schemas";
import classes from "~/features/privacy/ui/privacy.module.css";
import { BACKWARD_PERIOD } from "~/features/reports/filters";
import type { Option } from "~/ui/forms/fields";
import { Instant } from "~/ui/instant";
import { Button } from "~/ui/kit/button";
import { Select, TextInput } from "~/ui/kit/inputs";
import { Group } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { DataTable } from "~/ui/lists/data-table";
import { ExportButton } from "~/ui/lists/export-button";
import { type Listing, loadListing } from "~/ui/lists/listing";
import { Pager, Results } from "~/ui/lists/pager";
import { EmptyState, Panel } from "~/ui/surfaces";
import { Tag } from "~/ui/tag";
import type { Route } from "./+types/audit-log";
import { PrivacyHeader } from "./privacy-header";

export async function loader({
  request,
  context: { api },
}: Route.LoaderArgs): Promise<{ list: Listing<AuditEntry>; actions: Option[] }> {
  return {
    list: await loadListing(request, auditQuery, api.school.listAuditLog),
    actions: (await api.privacy.listAuditActions()).items,
  };
}

function Filters({ actions }: { actions: Option[] }): ReactNode {
  const [params] = useSearchParams();
  const field = (name: string) => ({ name, defaultValue: params.get(name) ?? "" });
  const [candidateId, from, to] = ["candidateId", "from", "to"].map((name) => params.get(name));
  return (
    <Form key={String(params)} role="search">
      <div className={classes.filters}>
        <TextInput {...field("person")} label="About" placeholder="Name or email" maxLength={200} />
        <TextInput {...field("actor")} label="Done by" placeholder="Name or email" maxLength={200} />
        <Select {...field("action")} label="Action" data={[{ value: "", label: "All actions" }, ...actions]} />
        <TextInput {...field("from")} label="From" type="date" />
        <TextInput {...field("to")} label="To" type="date" error={from && to && to < from && BACKWARD_PERIOD} />
      </div>
      {candidateId && <input type="hidden" name="candidateId" value={candidateId} />}
      <Group mt="sm" gap="sm">
        <Button type="submit">Search</Button>
        {candidateId && <Tag>One candidate only</Tag>}
        {params.size > 0 && <Link to="?">Clear</Link>}
      </Group>
    </Form>
  );
}

export default function AuditLog({ loaderData: { list, actions } }: Route.ComponentProps): ReactNode {
  return (
    <>
      <PrivacyHeader title="Audit log" lead="Who read or changed what, newest first.">
        <ExportButton from="/api/v1/audit-log/export" />
      </PrivacyHeader>
      <Filters actions={actions} />
      <Results>
        {list.items.length === 0 ? (
          <Panel>
            <EmptyState icon={IconZoomQuestion} title="Nothing matches">
              Try other words or dates. Erased people cannot be found by name.
            </EmptyState>
          </Panel>
        ) : (
          <>
            <DataTable
              caption="Audit log"
              rows={list.items}
              columns={{
                Action: ({ label }) => label,
                About: ({ person, onRecord, candidateId }) =>
                  onRecord && candidateId ? <Link to={recordPath(candidateId)}>{person}</Link> : (person ?? "–"),
                "Done by": ({ actor, organization }) => (
                  <div>
                    {actor ?? "Nobody signed in"}
                    {organization && (
                      <Text size="sm" c="dimmed">
                        {organization}
                      </Text>
                    )}
                  </div>
                ),
                When: ({ at }) => <Instant value={at} />,
              }}
            />
            <Pager list={list} />
          </>
        )}
      </Results>
    </>
  );
}
