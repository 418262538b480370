import { type ReactNode, useState } from "react";
import { PLACEHOLDERS } from "~/features/admissions/decision-mails";
import { CASE_STATES, type CaseState, OUTCOMES, type Outcome } from "~/features/admissions/labels";
import type { AdmissionRules, CaseSummary, DecisionResults } from "~/features/admissions/queue-schemas";
import { usualLastDay } from "~/features/admissions/steps/offer-rules";
import { cohortLabel } from "~/features/school/ui/cohort-options";
import type { CohortChoice } from "~/features/training/schemas";
import { fullName } from "~/platform/names";
import { dateIn } from "~/platform/time";
import { ActionForm, type FormState, SubmitButton } from "~/ui/forms/action-form";
import { CheckboxField, SelectField, TextField } from "~/ui/forms/fields";
import { TextareaField } from "~/ui/forms/textarea-field";
import { Group } from "~/ui/kit/layout";
import { Modal } from "~/ui/kit/modal";
import { Text } from "~/ui/kit/text";
import { Checkbox } from "~/ui/kit/ticks";
import { Notice } from "~/ui/notice";
import { May } from "~/ui/rights";
import { useSchool } from "~/ui/school";
import { askedForAnotherCampus } from "./wanted-campus";

export interface PendingDecision {
  outcome: Outcome;
  people: CaseSummary[];
}

export function namesOf(people: CaseSummary[]): string {
  return people.length === 1 && people[0] ? fullName(people[0]) : `${people.length} people`;
}

function CohortField({
  people,
  cohorts,
  days,
}: {
  people: CaseSummary[];
  cohorts: CohortChoice[];
  days: number | undefined;
}): ReactNode {
  const open = cohorts
    .flatMap(({ seatsTaken, ...cohort }) => (seatsTaken === null ? [] : { ...cohort, seatsTaken }))
    .filter(({ course }) => people.every((person) => person.course === course))
    .toReversed();
  const options = open.map((cohort) => ({
    value: cohort.id,
    label: `${cohortLabel(cohort)}${cohort.phase === "running" ? ", has begun" : ""}`,
  }));
  const wantingAnother = (cohort: CohortChoice): CaseSummary[] =>
    people.filter((person) => askedForAnotherCampus(person, cohort));
  const suiting = open.filter((cohort) => wantingAnother(cohort).length === 0);
  const upcoming = suiting.filter(({ phase }) => phase === "upcoming");
  const likeliest =
    [people.length, 1].flatMap((wanted) => upcoming.filter((one) => one.capacity - one.seatsTaken >= wanted))[0] ??
    upcoming[0] ??
    suiting.findLast(({ capacity, seatsTaken }) => seatsTaken < capacity);
  const [chosen, choose] = useState(likeliest?.id);
  const cohort = open.find(({ id }) => id === chosen);
  const [startsOn, elsewhere] = [cohort?.startsOn, cohort ? wantingAnother(cohort) : []];
  const today = dateIn(new Date(), useSchool().timeZone);
  const mixed = new Set(people.map(({ course }) => course)).size > 1;
  return (
    <>
      <SelectField
        onChange={({ target }) => choose(target.value)}
        name="cohortId"
        label="Cohort"
        description={
          mixed
            ? "To give seats, select people of one program."
            : "Until it begins, whoever does not fit goes on its reserve list, and gets a mail that says so."
        }
        placeholder="No cohort yet"
        options={options}
        defaultValue={likeliest?.id ?? ""}
      />
      {!cohort && open.length > 0 && suiting.length === 0 && (
        <Notice tone="warm">
          They asked for different campuses, or for one that is not yours. Without a cohort, they get no seat yet.
        </Notice>
      )}
      {elsewhere.length > 0 && <Notice tone="warm">{namesOf(elsewhere)} asked for another campus.</Notice>}
      {startsOn && startsOn > today && (
        <TextField
          key={`${chosen} ${days}`}
          name="lastDay"
          type="date"
          label={days ? "Last day to accept" : "Last day to accept (optional)"}
          description="A seat that is not accepted by then goes to the reserve list."
          defaultValue={usualLastDay(today, days, startsOn) ?? ""}
        />
      )}
    </>
  );
}

const UNUSUAL_ADMISSIONS: Partial<Record<CaseState, string>> = {
  scoring: "Their assessment has no result yet, because coding tasks wait for their scores.",
  unassessed: "They have not taken the assessment.",
  unapplied: "They have not applied.",
  in_step: "They are not through every step.",
  stopped: "A rule of eligibility has stopped their application.",
  failed: "They did not pass the assessment.",
  rejected: "They were rejected before.",
  declined: "They declined a seat before.",
};

interface DecisionDialogProps {
  form: FormState<DecisionResults>;
  decision: PendingDecision;
  cohorts: CohortChoice[];
  rules: AdmissionRules;
  onClose(): void;
}

export function DecisionDialog({
  form,
  decision: { outcome, people },
  cohorts,
  rules: { mails, offerDays },
  onClose,
}: DecisionDialogProps): ReactNode {
  const [mailing, setMailing] = useState(true);
  const { languages } = useSchool();
  // Only a step's list has more than one state: some of it may be on hold.
  const states = new Set(people.map(({ state }) => state));
  const [seenAs = "ready"] = states;
  const warning = outcome === "admitted" && UNUSUAL_ADMISSIONS[seenAs];
  const caseIds = Object.fromEntries(people.map(({ id }, index) => [`caseIds[${index}]`, id]));
  return (
    <Modal
      opened
      onClose={onClose}
      title={`${OUTCOMES[outcome]} ${namesOf(people)}`}
      width="36rem"
      closeOnClickOutside={false}
      onKeyDown={({ key, ctrlKey, metaKey }) =>
        key === "Enter" && (ctrlKey || metaKey) && form.element.current?.requestSubmit()
      }
    >
      <ActionForm
        form={form}
        values={{ outcome, ...(states.size === 1 && { seenAs }), ...caseIds, silent: mailing ? "" : "on" }}
      >
        {warning && <Notice tone="warm">{warning} You can admit them all the same.</Notice>}
        {outcome !== "held" && people.some(({ step }) => step?.waitingOn === "meeting") && (
          <Notice tone="warm">A booking that is then of no use is canceled, and they are told of that by mail.</Notice>
        )}
        {outcome === "admitted" && (
          <CohortField
            people={people}
            cohorts={cohorts}
            days={mailing ? offerDays[people[0]?.course ?? ""] : undefined}
          />
        )}
        <TextareaField name="note" label="Note for admins (optional)" rows={2} data-autofocus />
        <Checkbox
          description={!mailing && "Their own page shows the decision all the same."}
          label="Tell them by mail"
          checked={mailing}
          onChange={({ target }) => setMailing(target.checked)}
        />
        <fieldset disabled={!mailing} hidden={!mailing} style={{ display: "contents" }}>
          <TextField name="mail.subject" label="Subject" defaultValue={mails[outcome].subject} />
          <TextareaField
            name="mail.message"
            label="Message"
            description={`${PLACEHOLDERS.map((name) => `{${name}}`).join(", ")} are filled in. Dates and links are added at the end.${languages.length > 1 ? " Left as it is, it goes in each person's language; changed, it goes as you typed it." : ""}`}
            defaultValue={mails[outcome].message}
          />
          <May to="admissions.setup">
            <CheckboxField name="keepAsUsual" label="Start from this text next time" />
          </May>
        </fieldset>
        <Group justify="space-between">
          <Text size="xs" c="dimmed">
            Ctrl+Enter confirms
          </Text>
          <SubmitButton size="md" color={outcome === "rejected" ? "red" : undefined}>
            {OUTCOMES[outcome]} {namesOf(people)}
          </SubmitButton>
        </Group>
      </ActionForm>
    </Modal>
  );
}

export function DecisionReport({ results }: DecisionResults): ReactNode {
  const done = results.filter(({ skippedBecause }) => !skippedBecause);
  return (
    <Notice tone={done.length === results.length ? "good" : "warm"}>
      {[...new Set(done.map(({ state }) => state))].map((state) => (
        <p key={state}>
          {CASE_STATES[state]}:{" "}
          {done
            .filter((result) => result.state === state)
            .map(({ name }) => name)
            .join(", ")}
        </p>
      ))}
      {results.map(
        ({ caseId, name, skippedBecause }) =>
          skippedBecause && <p key={caseId}>{`Skipped ${name}: ${skippedBecause}`}</p>,
      )}
    </Notice>
  );
}
