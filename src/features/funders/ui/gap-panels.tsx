import type { ReactNode } from "react";
import { recordPath } from "~/features/candidates/paths";
import type { Proof, WorkGaps } from "~/features/funders/gap-schemas";
import { ASKING, type FunderGroup } from "~/features/funders/labels";
import { quarterName } from "~/features/funders/quarters";
import type { FunderReport } from "~/features/funders/report-schemas";
import { payOf } from "~/features/placements/labels";
import { jobName } from "~/features/placements/ui/job-evidence";
import { formatCount } from "~/platform/ratio";
import { formatDate } from "~/platform/time";
import { ConfirmDialog } from "~/ui/confirm-dialog";
import { openButton } from "~/ui/form-dialog";
import { ActionButton } from "~/ui/forms/action-button";
import { ChoiceField } from "~/ui/forms/choice-field";
import { optionsOf } from "~/ui/forms/fields";
import { Text } from "~/ui/kit/text";
import { Line, Lines } from "~/ui/lines";
import { May, PageLink } from "~/ui/rights";
import { useSchool } from "~/ui/school";
import { Panel } from "~/ui/surfaces";
import { Tag } from "~/ui/tag";

const counted = (count: number, one: string, many: string): string =>
  `${formatCount(count)} ${count === 1 ? one : many}`;

interface GapsProps {
  report: FunderReport;
  filters: Record<string, string>;
  texts: boolean;
  peopleOf(group: FunderGroup): string;
}

/** The page's action handles the intent "ask". */
export function GapsPanel({ report: { gaps, grant }, filters, texts, peopleOf }: GapsProps): ReactNode {
  const unknown = (count: number, which: string): string =>
    `${counted(count, "person has", "people have")} no known status for their ${which} quarter`;
  const missing = (
    [
      [gaps.unknownQ2, "unknown_q2", unknown(gaps.unknownQ2, "second")],
      [gaps.unknownQ4, "unknown_q4", unknown(gaps.unknownQ4, "fourth")],
      [gaps.unprovenJobs, "unproven", `${counted(gaps.unprovenJobs, "job lacks", "jobs lack")} proof`],
    ] as const
  ).filter(([count]) => count > 0);
  const people = counted(gaps.toAsk, "person", "people");
  const ask = gaps.toAsk > 0 && (
    <ConfirmDialog
      intent="ask"
      values={filters}
      question={`Ask ${people}?`}
      confirmLabel="Ask them"
      done="They are being asked."
      trigger={openButton(`Ask ${people}`, { variant: "filled", size: "sm" })}
    >
      Each gets a link in their own language, up to {ASKING.times} times and {ASKING.daysApart} days apart, until they
      answer. Whoever stays silent becomes a coach's task.
      {texts && (
        <ChoiceField
          name="by"
          label="By"
          options={optionsOf({ mail: "Mail", text: "Text, where they have agreed" })}
          initial={["mail"]}
        />
      )}
    </ConfirmDialog>
  );
  const progress = [
    grant?.reportDueOn && `The report is due on ${formatDate(grant.reportDueOn)}.`,
    gaps.beingAsked > 0 && `${counted(gaps.beingAsked, "person is", "people are")} being asked.`,
    gaps.withCoaches > 0 && `${counted(gaps.withCoaches, "person", "people")} stayed silent, and went to a coach.`,
    missing.length === 0 && "Every status is known, and every job has proof.",
  ].filter(Boolean);
  return (
    <Panel title="What is missing" aside={ask}>
      {missing.length > 0 && (
        <Lines label="Gaps">
          {missing.map(([, group, words]) => (
            <Line key={group} title={<PageLink to={peopleOf(group)}>{words}</PageLink>} />
          ))}
        </Lines>
      )}
      {progress.length > 0 && (
        <Text size="sm" c="dimmed">
          {progress.join(" ")}
        </Text>
      )}
    </Panel>
  );
}

function ProofLine({ proof, children }: { proof: Proof; children?: ReactNode }): ReactNode {
  const { candidate, job, fileUrl, employerEmail, verdict, signedBy } = proof;
  const facts = [jobName(job), `from ${formatDate(job.startsOn)}`, payOf(job, useSchool().currency)]
    .filter(Boolean)
    .join(" · ");
  return (
    <Line
      title={<PageLink to={recordPath(candidate.id, "hiring")}>{candidate.name}</PageLink>}
      detail={verdict ? `${facts} · ${signedBy}, at ${employerEmail}` : facts}
    >
      {fileUrl && (
        <a href={fileUrl} target="_blank" rel="noopener">
          Pay stub
        </a>
      )}
      {verdict && <Tag tone={verdict === "confirmed" ? "good" : "bad"}>The employer has {verdict} it</Tag>}
      {children}
    </Line>
  );
}

/** The page's action handles the intents "acceptProof" and "declineProof". */
export function ProofsPanel({ items, total }: { items: Proof[]; total: number }): ReactNode {
  if (total === 0) return null;
  return (
    <Panel title="Proof to check" aside={<Tag tone="warm">{formatCount(total)} waiting</Tag>}>
      <Lines label="Proof to check">
        {items.map((proof) => (
          <ProofLine key={proof.id} proof={proof}>
            {proof.verdict !== "denied" && (
              <ActionButton intent="acceptProof" values={{ id: proof.id }} primary>
                Accept
              </ActionButton>
            )}
            <ConfirmDialog
              intent="declineProof"
              values={{ id: proof.id }}
              question={`Decline the proof of ${proof.candidate.name}?`}
              confirmLabel="Decline"
              done="Declined."
              trigger={openButton("Decline")}
            >
              The job stays on record without proof, and they can be asked again. If it is wrong, correct it on their
              record.
            </ConfirmDialog>
          </ProofLine>
        ))}
      </Lines>
    </Panel>
  );
}

/** On a person's record. The page's action handles the intent "noWork". */
export function WorkGapsPanel({ questions, proofs }: { questions: WorkGaps["items"]; proofs: Proof[] }): ReactNode {
  if (questions.length + proofs.length === 0) return null;
  return (
    <Panel title="For the funder's report">
      <Lines label="For the funder's report">
        {questions.map(({ id: key, quarter, sends }) => (
          <Line
            key={key}
            title={quarter ? `Did they work in ${quarterName(quarter)}?` : "A job lacks proof"}
            detail={`Asked ${counted(sends, "time", "times")}. ${quarter ? "If they did, add the job." : "Correct the job, and note its evidence."}`}
          >
            {quarter && (
              <May to="hiring.manage">
                <ActionButton intent="noWork" values={{ quarter }}>
                  They had no work
                </ActionButton>
              </May>
            )}
          </Line>
        ))}
        {proofs.map((proof) => (
          <ProofLine key={proof.id} proof={proof} />
        ))}
      </Lines>
    </Panel>
  );
}
