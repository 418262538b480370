import type { ReactNode } from "react";
import { Link } from "react-router";
import { CASE_STATES } from "~/features/admissions/labels";
import type { CaseDetails } from "~/features/admissions/queue-schemas";
import { RELOCATE_SUMMARY } from "~/features/candidates/labels";
import { recordPath } from "~/features/candidates/paths";
import { answerFacts } from "~/features/school/ui/answer-facts";
import { labelIn } from "~/platform/choices";
import { fullName } from "~/platform/names";
import { Facts } from "~/ui/facts";
import { Instant } from "~/ui/instant";
import { Group } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { Notice } from "~/ui/notice";
import { Person } from "~/ui/person";
import { useSchool } from "~/ui/school";
import { Panel } from "~/ui/surfaces";
import { Tag } from "~/ui/tag";
import { WaitTag } from "./queue-list";

export function ApplicationFacts({ application }: { application: NonNullable<CaseDetails["application"]> }): ReactNode {
  const { education, experience, bootCamp, seeksWork, relocate, hearAbout, links } = application;
  const { lists } = useSchool();
  return (
    <>
      {!application.confirmed && (
        <Notice tone="warm">
          This application came from another browser than the record, and has not been confirmed from its mail yet.
        </Notice>
      )}
      <Facts
        items={{
          Applied: <Instant value={application.submittedAt} as="date" />,
          "Seeks work in the field": seeksWork && (seeksWork === "yes" ? "Yes" : "No"),
          "Campus wanted": application.campus,
          Phone: application.phone,
          "Lives in": application.location,
          Relocation: relocate && RELOCATE_SUMMARY[relocate],
          "Heard of us": hearAbout && labelIn(lists.sources, hearAbout),
          Bootcamp: bootCamp && labelIn(lists.bootcamps, bootCamp),
          Education: education.map(({ degree, institution }) => `${degree}, ${institution}`).join("; "),
          Experience: experience.map(({ title, company }) => `${title}, ${company}`).join("; "),
          Links:
            links.length > 0 &&
            links.map((url) => (
              <a
                key={url}
                href={url}
                target="_blank"
                rel="noreferrer nofollow ugc"
                style={{ display: "block", overflowWrap: "anywhere" }}
              >
                {url}
              </a>
            )),
        }}
      />
      {application.fields.length > 0 && <Facts items={answerFacts(application.fields)} />}
    </>
  );
}

export function CasePanel({ details }: { details: CaseDetails }): ReactNode {
  const { application, decisions } = details;
  const name = fullName(details);
  return (
    <Panel>
      <Group justify="space-between">
        <Person
          name={name}
          photoUrl={details.photoUrl}
          size={52}
          label={details.nameless ? name : <Link to={recordPath(details.candidateId)}>{name}</Link>}
          detail={[details.email, details.courseName].filter(Boolean).join(" · ")}
        />
        <Group gap="xs">
          <WaitTag item={details} />
          <Tag>{[CASE_STATES[details.state], details.cohort].filter(Boolean).join(": ")}</Tag>
          {details.reservePlace && <Tag>Place {details.reservePlace}</Tag>}
        </Group>
      </Group>
      {details.needsAccommodation && (
        <Notice tone="warm" title={`Needs an accommodation${details.hasAssessment ? " for the assessment" : ""}`}>
          {application?.accommodation ?? "They gave no details. Please write to them."}
        </Notice>
      )}
      {application ? (
        <ApplicationFacts application={application} />
      ) : (
        <Text c="dimmed">They have not applied to this program.</Text>
      )}
      {decisions.map(({ id, outcome, note, by, decidedAt }) => (
        <Text key={id} size="sm" style={{ whiteSpace: "pre-line" }}>
          <strong>{CASE_STATES[outcome]}</strong> on <Instant value={decidedAt} as="date" />
          {by && ` by ${by}`}
          {note && `: ${note}`}
        </Text>
      ))}
    </Panel>
  );
}
