import { IconHeartHandshake } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Form, useSearchParams } from "react-router";
import type { HelpReport, Staying } from "~/features/coaching/schemas";
import { helpQuery } from "~/features/coaching/schemas";
import type { Programme } from "~/features/school/schemas";
import { HomeTabs } from "~/pages/admin/home-tabs";
import { Button } from "~/ui/kit/button";
import { Select, TextInput } from "~/ui/kit/inputs";
import { Group, Stack } from "~/ui/kit/layout";
import { Text, Title } from "~/ui/kit/text";
import { DataTable } from "~/ui/lists/data-table";
import { readQuery } from "~/ui/lists/listing";
import { EmptyState, PageHeader, Panel } from "~/ui/surfaces";
import { useMoney } from "~/ui/use-money";
import type { Route } from "./+types/help-report";

export async function loader({
  request,
  context: { api },
}: Route.LoaderArgs): Promise<{ report: HelpReport; programmes: Programme[] }> {
  return {
    report: await api.coaching.getHelpReport(readQuery(request, helpQuery)),
    programmes: (await api.training.listProgrammes()).items,
  };
}

function StayingTable({ title, heading, rows }: { title: string; heading: string; rows: Staying[] }): ReactNode {
  const formatCents = useMoney();
  if (rows.length === 0) return null;
  return (
    <Stack gap="xs">
      <Title order={2} fz="1.125rem">
        {title}
      </Title>
      <DataTable
        caption={title}
        rows={rows}
        columns={{
          [heading]: ({ label }) => label,
          Stayed: ({ enrolled, graduated, people }) => (
            <strong>
              {enrolled + graduated} of {people}
            </strong>
          ),
          "Still enrolled": ({ enrolled }) => String(enrolled),
          Graduated: ({ graduated }) => String(graduated),
          Deferred: ({ deferred }) => String(deferred),
          Left: ({ left }) => String(left),
          Cost: ({ costCents }) => formatCents(costCents),
        }}
      />
    </Stack>
  );
}

export default function HelpAndStaying({ loaderData: { report, programmes } }: Route.ComponentProps): ReactNode {
  const [[params], formatCents] = [useSearchParams(), useMoney()];
  const courses = [
    { value: "", label: "All programs" },
    ...programmes.map(({ code, name }) => ({ value: code, label: name })),
  ];
  return (
    <>
      <PageHeader title="Help and who stayed" lead={`Help in this time cost ${formatCents(report.costCents)}.`} />
      <HomeTabs />
      <Form>
        <Group align="end">
          <Select name="course" label="Program" data={courses} defaultValue={params.get("course") ?? ""} />
          <TextInput type="date" name="from" label="From" defaultValue={params.get("from") ?? ""} />
          <TextInput type="date" name="to" label="To" defaultValue={params.get("to") ?? ""} />
          <Button type="submit" variant="default" size="md">
            Show
          </Button>
        </Group>
      </Form>
      {report.byBarrier.length + report.byKind.length === 0 && (
        <Panel>
          <EmptyState icon={IconHeartHandshake} title="Nothing to show yet">
            Answers about absences, and the help that coaches record, are counted here.
          </EmptyState>
        </Panel>
      )}
      <StayingTable title="By barrier" heading="Barrier" rows={report.byBarrier} />
      <StayingTable title="By kind of help" heading="Help" rows={report.byKind} />
      <Text size="sm" c="dimmed" maw="46rem">
        This shows what happened, not why. Those who ask for help and get it differ from those who do not, so a
        difference does not show that the help worked. Somebody with several barriers or kinds of help is in several
        rows.
      </Text>
    </>
  );
}
