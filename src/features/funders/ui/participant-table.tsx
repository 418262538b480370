import type { ReactNode } from "react";
import { recordPath } from "~/features/candidates/paths";
import { EXCLUSIONS } from "~/features/funders/labels";
import { quarterName } from "~/features/funders/quarters";
import type { Participant } from "~/features/funders/report-schemas";
import { JobEvidence, jobName } from "~/features/placements/ui/job-evidence";
import { SEAT_STATUSES } from "~/features/reports/outcomes/labels";
import { formatHundredths } from "~/platform/money";
import { formatCount } from "~/platform/ratio";
import { formatDate } from "~/platform/time";
import { ConfirmDialog } from "~/ui/confirm-dialog";
import { openButton } from "~/ui/form-dialog";
import { ActionButton } from "~/ui/forms/action-button";
import { optionsOf, SelectField } from "~/ui/forms/fields";
import { Text } from "~/ui/kit/text";
import { DataTable } from "~/ui/lists/data-table";
import { PageLink } from "~/ui/rights";
import { useSchool } from "~/ui/school";
import { Tag } from "~/ui/tag";
import classes from "./funders.module.css";

const GAINS = { graduation: "graduating", credential: "a credential", grade: "a grade" };

const STATUSES = {
  employed: ["Employed", "good"],
  not_working: ["Not working", "neutral"],
  unknown: ["Unknown", "warm"],
} as const;

function Who({ person, cohort, status, leftOn }: Participant): ReactNode {
  return (
    <div className={classes.lines}>
      {person ? <PageLink to={recordPath(person.id, "hiring")}>{person.name}</PageLink> : <em>An erased record</em>}
      <small>
        {cohort} · {SEAT_STATUSES[status as keyof typeof SEAT_STATUSES]} {leftOn && formatDate(leftOn)}
      </small>
    </div>
  );
}

function CountsAs({
  q2,
  q4,
  excluded,
  exclusion,
  gain,
  credential,
  hoursAttended,
  earningsCents,
}: Participant): ReactNode {
  const { currency } = useSchool();
  const facts = [
    hoursAttended > 0 && `${formatCount(hoursAttended)} hours`,
    gain && `Skill gain by ${GAINS[gain]}`,
    credential,
    earningsCents !== null && `${formatHundredths(earningsCents, currency)} in the second quarter`,
    exclusion && EXCLUSIONS[exclusion],
  ];
  return (
    <div className={classes.status}>
      {excluded && <Tag>Excluded</Tag>}
      {Object.entries({ Second: q2, Fourth: q4 }).map(
        ([which, due]) =>
          due && (
            <Tag key={which} tone={STATUSES[due.status][1]}>
              {STATUSES[due.status][0]} in {quarterName(due.quarter)}
            </Tag>
          ),
      )}
      <small>{facts.filter(Boolean).join(" · ")}</small>
    </div>
  );
}

function Jobs({ jobs }: Participant): ReactNode {
  return (
    <div className={classes.lines}>
      {jobs.map((job) => (
        <div key={job.id}>
          <Text size="sm" fw={600}>
            {jobName(job)}
          </Text>
          <JobEvidence job={job} />
        </div>
      ))}
      {jobs.length === 0 && <small>No job on record.</small>}
    </div>
  );
}

function Actions({ person, programmeId, excluded, q2, q4 }: Participant): ReactNode {
  if (!person) return null;
  const [{ id, name }, quarters] = [person, [q2, q4].flatMap((due) => (due && due.status !== "employed" ? due : []))];
  if (excluded)
    return (
      <ActionButton intent="include" values={{ id, programmeId }}>
        Count again
      </ActionButton>
    );
  return (
    <div className={classes.actions}>
      {quarters.map(({ quarter, status }) => (
        <ActionButton key={quarter} intent={status === "unknown" ? "noWork" : "notKnown"} values={{ id, quarter }}>
          {status === "unknown" ? "No work in" : "Take back"} {quarterName(quarter)}
        </ActionButton>
      ))}
      <ConfirmDialog
        intent="exclude"
        values={{ id, programmeId }}
        question={`Exclude ${name} from the rates?`}
        confirmLabel="Exclude"
        done="They are excluded, and are not asked about work."
        trigger={openButton("Exclude", { "aria-label": `Exclude ${name}` })}
      >
        <SelectField
          name="reason"
          label="Reason"
          description="Only those who may read self-identification see it."
          options={optionsOf(EXCLUSIONS)}
        />
      </ConfirmDialog>
    </div>
  );
}

/** The page's action handles the intents "exclude", "include", "noWork" and "notKnown". */
export function ParticipantTable({ caption, people }: { caption: string; people: Participant[] }): ReactNode {
  return (
    <DataTable
      caption={caption}
      rows={people}
      wide="Jobs"
      columns={{ Name: Who, "Counts as": (row) => <CountsAs {...row} />, Jobs, Actions }}
    />
  );
}
