import { IconFileText } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { useState } from "react";
import type { FieldSheet } from "~/features/candidates/field-schemas";
import { Answer, answerFacts } from "~/features/school/ui/answer-facts";
import { AnswerField } from "~/features/school/ui/answer-field";
import type { Parts } from "~/platform/edits";
import { ANSWER_FILES } from "~/platform/file-choices";
import { LIMITS } from "~/platform/limits";
import { Trans, t } from "~/platform/macros";
import { Facts } from "~/ui/facts";
import { EditDialog } from "~/ui/form-dialog";
import { ActionForm, SubmitButton, useFormState } from "~/ui/forms/action-form";
import { CheckboxField } from "~/ui/forms/fields";
import { DropBox } from "~/ui/forms/file-field";
import { InPlace } from "~/ui/forms/in-place";
import { Text } from "~/ui/kit/text";
import { Panel } from "~/ui/surfaces";

function FileAnswer({ field: { key, label, answer } }: { field: FieldSheet[number] }): ReactNode {
  const [chosen, setChosen] = useState<string>();
  const name = `fields.${key}`;
  const current = answer && typeof answer === "object" && "name" in answer ? answer.name : undefined;
  return (
    <div>
      <DropBox
        name={name}
        label={label}
        {...ANSWER_FILES}
        maxBytes={LIMITS.documentBytes}
        icon={IconFileText}
        error={useFormState().field(name).error}
        status={chosen ?? current}
        onChoose={(file) => setChosen(file?.name)}
      />
      {current && !chosen && <CheckboxField name="clear" value={key} label={t`Remove ${current}`} />}
    </div>
  );
}

function FieldInput({ field }: { field: FieldSheet[number] }): ReactNode {
  if (field.type === "file") return <FileAnswer field={field} />;
  return (
    <div>
      <AnswerField
        field={field}
        values={field.values}
        description={field.sensitive ? t`Sensitive, so never shown here. Left empty, it stays as it is.` : undefined}
      />
      {field.sensitive && <CheckboxField name="clear" value={field.key} label={t`Clear “${field.label}”`} mt="xs" />}
    </div>
  );
}

function partsOf(sheet: FieldSheet): Parts {
  const typed = sheet.filter(({ type, sensitive }) => type !== "file" && !sensitive);
  return Object.fromEntries(typed.map(({ key, values }) => [`fields[${key}]`, values]));
}

/** For an `InPlaceList`. The page's action handles the intent "fields". */
export function FieldInPlace({ field }: { field: FieldSheet[number] }): ReactNode {
  const { label, editable, sensitive, answer } = field;
  return (
    <InPlace
      label={label}
      value={sensitive ? "Not shown" : answer !== null && <Answer {...field} />}
      form={editable && { intent: "fields", multipart: true, editing: partsOf([field]) }}
    >
      <FieldInput field={field} />
    </InPlace>
  );
}

function AnswersForm({ id, sheet, onDone }: { id: string; sheet: FieldSheet; onDone(): void }): ReactNode {
  return (
    <ActionForm intent="fields" multipart values={{ id }} editing={partsOf(sheet)} onDone={onDone}>
      {sheet.map((field) => (
        <FieldInput key={field.key} field={field} />
      ))}
      <SubmitButton size="md">
        <Trans>Save</Trans>
      </SubmitButton>
    </ActionForm>
  );
}

/** The school's own fields. The page's action handles the intent "fields". */
export function FieldsPanel({ id, sheet, title }: { id: string; sheet: FieldSheet; title: string }): ReactNode {
  const [editable, answered] = [sheet.filter((field) => field.editable), sheet.filter(({ answer }) => answer !== null)];
  if (editable.length + answered.length === 0) return null;
  const edit = editable.length > 0 && (
    <EditDialog what={title.toLowerCase()}>
      {(close) => <AnswersForm id={id} sheet={editable} onDone={close} />}
    </EditDialog>
  );
  return (
    <Panel title={title} aside={edit}>
      {answered.length > 0 ? (
        <Facts items={answerFacts(answered)} />
      ) : (
        <Text c="dimmed">
          <Trans>Nothing has been entered yet.</Trans>
        </Text>
      )}
    </Panel>
  );
}
