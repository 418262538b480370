import { Button } from "~/ui/kit/button";
// The page's action handles the intents "details", "owner" and "fields", and those of notes and tasks.

import type { ReactNode } from "react";
import { Link } from "react-router";
import type { ListedColleague } from "~/features/accounts/role-schemas";
import type { FieldSheet } from "~/features/candidates/field-schemas";
import { FieldInPlace } from "~/features/candidates/ui/fields-panel";
import type { Task, TimelineEntry } from "~/features/desk/schemas";
import { colleagueOptions } from "~/features/desk/ui/colleagues";
import { AddTask, TaskList } from "~/features/desk/ui/tasks";
import type { RecordSummary } from "~/features/records/schemas";
import type { Parts } from "~/platform/edits";
import { fullName } from "~/platform/names";
import { languageName, SOURCE_LANGUAGE } from "~/platform/speech";
import { Disclosure } from "~/ui/disclosure";
import { EmailField, SelectField, TextField } from "~/ui/forms/fields";
import { InPlace, InPlaceList } from "~/ui/forms/in-place";
import { useMay } from "~/ui/rights";
import { useSchool } from "~/ui/school";
import { Panel } from "~/ui/surfaces";
import classes from "./record.module.css";

export interface RecordOverview {
  summary: RecordSummary;
  timeline: TimelineEntry[];
  tasks: Task[];
  sheet: FieldSheet;
  colleagues: ListedColleague[];
}

export function NextStepPanel({ summary: { id, nextStep }, tasks, colleagues }: RecordOverview): ReactNode {
  const { text, action } = nextStep;
  return (
    <Panel title="Next step" aside={<AddTask colleagues={colleagues} about={{ candidateId: id }} />}>
      <div className={classes.next}>
        <p>{text}</p>
        {action && (
          <Button component={Link} to={action.to}>
            {action.label}
          </Button>
        )}
      </div>
      {tasks.length > 0 && <TaskList tasks={tasks} colleagues={colleagues} omit="about" />}
    </Panel>
  );
}

export function DetailsPanel({ summary, sheet, colleagues }: RecordOverview): ReactNode {
  const edits = useMay()("people.edit");
  const { first, last, email, phone, location, language, externalId, owner, hasPassword } = summary;
  const { languages } = useSchool();
  const tags = new Set([...languages.map(({ tag }) => tag), ...(language ? [language] : [])]);
  const spoken = [...tags].map((tag) => ({ value: tag, label: languageName(tag, SOURCE_LANGUAGE) }));
  const details = (editing: Parts) => edits && { intent: "details", editing };
  const unanswered = sheet.filter(({ answer, editable }) => answer === null && editable);
  return (
    <Panel title="Details">
      <InPlaceList>
        <InPlace
          label="Owner"
          value={owner?.name}
          form={edits && { intent: "owner", editing: { ownerId: owner?.id ?? null } }}
        >
          <SelectField
            name="ownerId"
            label="Owner"
            placeholder="Nobody"
            options={colleagueOptions(colleagues, "people.read")}
            defaultValue={owner?.id}
          />
        </InPlace>
        <InPlace label="Name" value={edits && fullName(summary)} form={details({ first, last })}>
          <TextField name="first" label="First name" defaultValue={first} autoComplete="off" />
          <TextField name="last" label="Last name" defaultValue={last} autoComplete="off" />
        </InPlace>
        <InPlace
          label="Email"
          value={<a href={`mailto:${encodeURIComponent(email).replace("%40", "@")}`}>{email}</a>}
          form={summary.mayChangeAddress && !hasPassword && details({ email })}
        >
          <EmailField
            name="email"
            label="Email"
            description="Links that were mailed to the old address stop working."
            defaultValue={email}
            autoComplete="off"
          />
        </InPlace>
        <InPlace
          label="Phone"
          value={phone && <a href={`tel:${phone.replace(/[^+\d]/g, "")}`}>{phone}</a>}
          form={details({ phone })}
        >
          <TextField name="phone" type="tel" label="Phone" defaultValue={phone ?? ""} autoComplete="off" />
        </InPlace>
        <InPlace label="Location" value={location} form={details({ location })}>
          <TextField name="location" label="Location" defaultValue={location ?? ""} autoComplete="off" />
        </InPlace>
        {externalId && (
          <InPlace label="Outside id" value={externalId} form={details({ externalId })}>
            <TextField name="externalId" label="Outside id" defaultValue={externalId} autoComplete="off" />
          </InPlace>
        )}
        {spoken.length > 1 && (
          <InPlace
            label="Language"
            value={spoken.find(({ value }) => value === language)?.label}
            form={details({ language })}
          >
            <SelectField
              name="language"
              label="Language"
              description="Of their mail and their pages."
              placeholder="Not known"
              options={spoken}
              defaultValue={language ?? ""}
            />
          </InPlace>
        )}
        {sheet.map((field) => field.answer !== null && <FieldInPlace key={field.key} field={field} />)}
      </InPlaceList>
      {unanswered.length > 0 && (
        <Disclosure label={unanswered.length === 1 ? "1 more field" : `${unanswered.length} more fields`}>
          <InPlaceList>
            {unanswered.map((field) => (
              <FieldInPlace key={field.key} field={field} />
            ))}
          </InPlaceList>
        </Disclosure>
      )}
    </Panel>
  );
}
