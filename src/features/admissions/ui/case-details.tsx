import { Group, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { BOOTCAMPS, CASE_STATES } from "~/features/admissions/labels";
import type { CaseDetails } from "~/features/admissions/queue-schemas";
import { RELOCATE_SUMMARY } from "~/features/candidates/labels";
import { recordPath } from "~/features/candidates/paths";
import { SOURCES } from "~/features/site/labels";
import { fullName } from "~/platform/names";
import { Instant } from "~/ui/instant";
import { Person } from "~/ui/person";
import { Facts, Notice, Panel, Tag } from "~/ui/surfaces";
import { WaitTag } from "./queue-list";

function Application({ application }: { application: NonNullable<CaseDetails["application"]> }): ReactNode {
  const { education, experience, bootCamp } = application;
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
          "Seeks work in the field": application.seeksWork === "yes" ? "Yes" : "No",
          Relocation: RELOCATE_SUMMARY[application.relocate],
          "Heard of us": SOURCES[application.hearAbout],
          Bootcamp: bootCamp && BOOTCAMPS[bootCamp],
          Education: education.map(({ degree, institution }) => `${degree}, ${institution}`).join("; "),
          Experience: experience.map(({ title, company }) => `${title}, ${company}`).join("; "),
        }}
      />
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
          label={<Link to={recordPath(details.candidateId)}>{name}</Link>}
          detail={`${details.email} · ${details.courseName}`}
        />
        <Group gap="xs">
          <WaitTag item={details} />
          <Tag>{[CASE_STATES[details.state], details.cohort].filter(Boolean).join(": ")}</Tag>
          {details.reservePlace && <Tag>Place {details.reservePlace}</Tag>}
        </Group>
      </Group>
      {details.needsAccommodation && (
        <Notice tone="warm" title="Needs an accommodation for the assessment">
          {application?.accommodation ?? "They gave no details. Please write to them."}
        </Notice>
      )}
      {application ? (
        <Application application={application} />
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
