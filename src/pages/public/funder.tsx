import { IconLinkOff } from "@tabler/icons-react";
import type { ReactNode } from "react";
import type { FunderPage } from "~/features/funders/report-schemas";
import { ReportDownloads } from "~/features/funders/ui/report-downloads";
import { t } from "~/platform/macros";
import { formatDate } from "~/platform/time";
import { Line, Lines } from "~/ui/lines";
import { Sheet } from "~/ui/sheet";
import type { Route } from "./+types/funder";
import { type OrDeadLink, orDeadLink } from "./dead-link";

export function loader({ params, context: { api } }: Route.LoaderArgs): Promise<OrDeadLink<FunderPage>> {
  return orDeadLink(api.funderReport.getFunderPage(params));
}

export default function FunderReports({ loaderData, params }: Route.ComponentProps): ReactNode {
  if (!loaderData)
    return (
      <Sheet icon={IconLinkOff} title={t`This link no longer works`} lead={t`Please ask the school for a new one.`} />
    );
  const { funder, reports } = loaderData;
  const title = t`Reports for ${funder}`;
  return (
    <Sheet
      title={title}
      lead={reports.length > 0 ? t`Each is as it was on the day that it was sent.` : t`None has been sent yet.`}
    >
      <Lines label={title}>
        {reports.map(({ id, title: name, about, asOf }) => (
          <Line key={id} title={name} detail={`${about} · ${formatDate(asOf)}`}>
            <ReportDownloads from={`/api/v1/funder-links/${params.token}/${id}`} />
          </Line>
        ))}
      </Lines>
    </Sheet>
  );
}
