import { SimpleGrid, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";
import { MAX_EXTRA_MEASURES, SKILLS_PER_PROGRAMME } from "~/features/school/labels";
import type { ProgrammeSettings } from "~/features/school/programme-schemas";
import { pickParts } from "~/platform/edits";
import { ActionForm, FieldRow, SubmitButton } from "~/ui/forms/action-form";
import { TextField } from "~/ui/forms/fields";
import { TextareaField } from "~/ui/forms/textarea-field";

function NameFields({
  name,
  label,
  count,
  values,
}: {
  name: string;
  label: string;
  count: number;
  values: (string | null)[] | undefined;
}): ReactNode {
  return (
    <SimpleGrid cols={{ base: 1, xs: 2 }} verticalSpacing="xs">
      {Array.from({ length: count }, (_, index) => `${name}[${index}]`).map((field, index) => (
        <TextField
          key={field}
          name={field}
          label={`${label} ${index + 1}`}
          defaultValue={values?.[index] ?? ""}
          autoComplete="off"
        />
      ))}
    </SimpleGrid>
  );
}

/** The page's action handles the intents "add" and "edit". */
export function ProgrammeForm({ programme, onDone }: { programme?: ProgrammeSettings; onDone(): void }): ReactNode {
  return (
    <ActionForm
      intent={programme ? "edit" : "add"}
      values={programme ? { code: programme.code } : {}}
      editing={
        programme &&
        pickParts(
          programme,
          "name",
          "graduateTitle",
          "summary",
          "weeks",
          "hoursPerWeek",
          "priceCents",
          "moodleCourseId",
          "skills",
          "extras",
        )
      }
      onDone={onDone}
    >
      <TextField name="name" label="Name" defaultValue={programme?.name} autoComplete="off" data-autofocus />
      {!programme && (
        <TextField
          name="code"
          label="Code"
          description="One word for spreadsheets and the API. It cannot be changed."
          autoComplete="off"
        />
      )}
      <TextField
        name="graduateTitle"
        label="A graduate is called"
        placeholder="Data Analyst"
        defaultValue={programme?.graduateTitle}
      />
      <TextareaField name="summary" label="Summary for the website" rows={3} defaultValue={programme?.summary} />
      <FieldRow>
        <TextField name="weeks" label="Weeks" inputMode="numeric" defaultValue={programme?.weeks ?? 6} />
        <TextField
          name="hoursPerWeek"
          label="Hours a week"
          inputMode="numeric"
          defaultValue={programme?.hoursPerWeek ?? 30}
        />
      </FieldRow>
      <FieldRow>
        <TextField
          name="priceCents"
          label="Price in US dollars"
          inputMode="decimal"
          defaultValue={programme && (programme.priceCents / 100).toFixed(2)}
        />
        <TextField
          name="moodleCourseId"
          label="Moodle course id (optional)"
          inputMode="numeric"
          defaultValue={programme?.moodleCourseId ?? ""}
        />
      </FieldRow>
      <div>
        <Title order={3}>Five skills</Title>
        <Text size="sm" c="dimmed">
          Their mean is the overall grade. {programme && "A renamed skill keeps its grades."}
        </Text>
      </div>
      <NameFields name="skills" label="Skill" count={SKILLS_PER_PROGRAMME} values={programme?.skills} />
      <div>
        <Title order={3}>Further measures (optional)</Title>
        <Text size="sm" c="dimmed">
          Such as remote work or presentation. Universities see them; the overall grade leaves them out.
        </Text>
      </div>
      <NameFields name="extras" label="Measure" count={MAX_EXTRA_MEASURES} values={programme?.extras} />
      <SubmitButton size="md">{programme ? "Save" : "Add program"}</SubmitButton>
    </ActionForm>
  );
}
