import { IconRefresh } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { useRevalidator } from "react-router";
import { countOf, type HealthReport, summaryOf } from "~/features/doctor/schemas";
import { Findings } from "~/features/doctor/ui/findings";
import type { FailedJobs, Overview } from "~/features/reports/schemas";
import { retryInput } from "~/features/reports/schemas";
import { FailedJobsPanel } from "~/features/reports/ui/failed-jobs";
import { MailWarnings } from "~/features/reports/ui/operator-warnings";
import type { Part } from "~/platform/parts";
import { uses } from "~/platform/parts";
import type { FormReply } from "~/ui/forms/submit-form";
import { submitForm, withForm } from "~/ui/forms/submit-form";
import { Instant } from "~/ui/instant";
import { Button } from "~/ui/kit/button";
import { Notice } from "~/ui/notice";
import { PageHeader } from "~/ui/surfaces";
import type { Route } from "./+types/health";

export { clientAction } from "~/ui/forms/client-action";

/** Nobody needs advice on connecting what serves a part that they do not use. */
const PART_OF: Record<string, Part> = { moodle: "moodle", stripe: "payments" };

export async function loader({
  context: { api },
}: Route.LoaderArgs): Promise<HealthReport & Pick<Overview, "mail"> & { failed: FailedJobs[] }> {
  const [report, { mail }, failed] = await Promise.all([
    api.doctor.checkHealth(),
    api.reports.getOverview(),
    api.reports.listFailedJobs(),
  ]);
  const school = await api.school.getSchool();
  const findings = report.findings.filter(({ name, status }) => {
    const part = PART_OF[name];
    return status !== "off" || !part || uses(school, part);
  });
  return { ...report, findings, mail, failed: failed.items };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, { retry: withForm(retryInput, args.context.api.reports.retryFailedJobs) });
}

export default function Health({ loaderData: { checkedAt, findings, mail, failed } }: Route.ComponentProps): ReactNode {
  const { revalidate, state } = useRevalidator();
  const unbrokenTone = countOf(findings, "warning") > 0 ? "warm" : "good";
  return (
    <>
      <PageHeader title="System health" lead="Everything that the school depends on, tried just now from the server.">
        <Button leftSection={<IconRefresh size={17} aria-hidden />} onClick={() => state === "idle" && revalidate()}>
          {state === "idle" ? "Check again" : "Checking…"}
        </Button>
      </PageHeader>
      <Notice tone={countOf(findings, "broken") > 0 ? "bad" : unbrokenTone} title={summaryOf(findings)}>
        Checked <Instant value={checkedAt} />. Settings in capitals are changed on the server, and apply after a
        restart.
      </Notice>
      <MailWarnings mail={mail} />
      <FailedJobsPanel groups={failed} />
      <Findings findings={findings} />
    </>
  );
}
