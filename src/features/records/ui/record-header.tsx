import { IconArrowLeft } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import type { RecordTab } from "~/features/candidates/paths";
import { RECORD_TABS, recordPath } from "~/features/candidates/paths";
import { StageTag } from "~/features/candidates/ui/stage-tag";
import { TAB_NEEDS } from "~/features/records/next-step";
import type { RecordSummary } from "~/features/records/schemas";
import { fullName } from "~/platform/names";
import { Title } from "~/ui/kit/text";
import { Portrait } from "~/ui/person";
import { May, PageButton, PageLink, useMay } from "~/ui/rights";
import { PageTitle, usePart } from "~/ui/school";
import { SectionTabs } from "~/ui/section-tabs";
import { Tag } from "~/ui/tag";
import classes from "./record.module.css";
import { ALL_CANDIDATES, editPath, mergePath } from "./record-links";

/** `order` is that of its heading. */
export function Identity({ summary, order }: { summary: RecordSummary; order: 1 | 2 }): ReactNode {
  const { photoUrl, stage, courseName, cohort, flags } = summary;
  return (
    <div className={classes.identity}>
      <Portrait name={fullName(summary)} photoUrl={photoUrl} size={order === 1 ? 60 : 48} />
      <div>
        <Title order={order}>{fullName(summary)}</Title>
        <div className={classes.standing}>
          <StageTag stage={stage} />
          {cohort ? <PageLink to={`/cohorts/${cohort.id}`}>{cohort.name}</PageLink> : <span>{courseName}</span>}
          {flags.map(({ label, urgent }) => (
            <Tag key={label} tone={urgent ? "warm" : "neutral"}>
              {label}
            </Tag>
          ))}
        </div>
      </div>
    </div>
  );
}

export function RecordHeader({ summary }: { summary: RecordSummary }): ReactNode {
  const may = useMay();
  const hasCoaching = usePart("coaching");
  const { id } = summary;
  const tabs = (Object.keys(RECORD_TABS) as RecordTab[])
    .filter((tab) => may(...TAB_NEEDS[tab]) && (tab !== "payments" || summary.hasPayments))
    .filter((tab) => tab !== "coaching" || hasCoaching)
    .map((tab) => ({ label: RECORD_TABS[tab], to: recordPath(id, tab) }));
  return (
    <>
      <header className={classes.header}>
        <PageTitle>{fullName(summary)}</PageTitle>
        <Link to={ALL_CANDIDATES.to} className={classes.back} data-screen-only>
          <IconArrowLeft size={16} aria-hidden /> {ALL_CANDIDATES.label}
        </Link>
        <Identity summary={summary} order={1} />
        <div className={classes.buttons} data-screen-only>
          <May to="messages.send">
            <PageButton to={`/admin/announcements/new?to=candidateId:${id}`} variant="default">
              Write
            </PageButton>
          </May>
          <PageButton to={mergePath(id)} variant="default">
            Merge
          </PageButton>
          <PageButton to={editPath(id)} variant="default">
            Edit Candidate
          </PageButton>
        </div>
      </header>
      <SectionTabs label="Record" tabs={[{ label: "Overview", to: recordPath(id) }, ...tabs]} />
    </>
  );
}
