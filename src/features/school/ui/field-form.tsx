import type { ReactNode } from "react";
import { useState } from "react";
import { FIELD_AUDIENCES, FIELD_TYPES, hasChoices } from "~/features/school/field-kinds";
import type { OwnField } from "~/features/school/field-schemas";
import { wantedChoices } from "~/platform/choices";
import { pickParts } from "~/platform/edits";
import { ActionForm, FieldRow, SubmitButton } from "~/ui/forms/action-form";
import { ChoicesEditor } from "~/ui/forms/choices-editor";
import { CheckboxField, optionsOf, SelectField, TextField } from "~/ui/forms/fields";

const keyFrom = (label: string): string =>
  label
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(/[^a-z\d]+/g, "_")
    .slice(0, 40)
    .replace(/^[^a-z]+|_$/g, "");

/** The page's action handles the intents "add" and "edit". */
export function FieldForm({ field, onDone }: { field?: OwnField; onDone(): void }): ReactNode {
  const [{ type, sensitive, visibility }, setKind] = useState<Pick<OwnField, "type" | "sensitive" | "visibility">>(
    field ?? { type: "text", sensitive: false, visibility: "staff" },
  );
  const [[key, typed], setKey] = useState<[string, boolean]>(["", false]);
  const set = (change: object): void => setKind({ type, sensitive, visibility, ...change });
  const editing = field && {
    ...pickParts(field, "label", "editable", "column"),
    ...(!sensitive && { visibility: field.visibility }),
    ...(hasChoices(type) && { options: wantedChoices(field) }),
  };
  return (
    <ActionForm
      intent={field ? "edit" : "add"}
      values={field ? { key: field.key } : {}}
      editing={editing}
      onDone={onDone}
    >
      <TextField
        name="label"
        label="Label"
        description="Also the question, on a form."
        defaultValue={field?.label}
        autoComplete="off"
        data-autofocus
        onChange={({ target }) => typed || setKey([keyFrom(target.value), false])}
      />
      {!field && (
        <FieldRow>
          <SelectField
            name="type"
            label="Type"
            placeholder={null}
            options={optionsOf(FIELD_TYPES)}
            onChange={({ target }) => set({ type: target.value })}
          />
          <TextField
            name="key"
            label="Key, for sheets and the API"
            autoComplete="off"
            value={key}
            onChange={({ target }) => setKey([target.value, true])}
          />
        </FieldRow>
      )}
      {hasChoices(type) && <ChoicesEditor name="options" initial={wantedChoices(field)} />}
      {!field && (
        <CheckboxField
          name="sensitive"
          label="Sensitive"
          description="Like demographic answers, it is read only with the special permission, and is in no list or export. This, the type and the key cannot be changed."
          onChange={({ target }) => set({ sensitive: target.checked })}
        />
      )}
      {!sensitive && (
        <>
          <SelectField
            name="visibility"
            label="Who sees it"
            placeholder={null}
            options={optionsOf(FIELD_AUDIENCES)}
            defaultValue={visibility}
            onChange={({ target }) => set({ visibility: target.value })}
          />
          {visibility !== "staff" && (
            <CheckboxField
              name="editable"
              label="The person can change their answer"
              defaultChecked={field?.editable ?? false}
            />
          )}
          <CheckboxField
            name="column"
            label="Show it as a column of the candidate list"
            defaultChecked={field?.column ?? false}
          />
        </>
      )}
      <SubmitButton size="md">{field ? "Save" : "Add field"}</SubmitButton>
    </ActionForm>
  );
}
