import { IconPlus } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { useState } from "react";
import { FORMATS, MAX_EXTRA_MEASURES, MAX_FACTS, MAX_SKILLS_TAUGHT } from "~/features/school/labels";
import type { ProgrammeSettings } from "~/features/school/programme-schemas";
import { pickParts } from "~/platform/edits";
import { asTyped, unitOf } from "~/platform/money";
import { uses } from "~/platform/parts";
import { Disclosure } from "~/ui/disclosure";
import { ActionForm, FieldRow, SubmitButton, useFormState } from "~/ui/forms/action-form";
import { Entries, prefillOf } from "~/ui/forms/entries";
import { optionsOf, SelectField, TextField } from "~/ui/forms/fields";
import { TextareaField } from "~/ui/forms/textarea-field";
import { Button } from "~/ui/kit/button";
import { Caption } from "~/ui/kit/inputs";
import { Group, Stack, TwoColumns } from "~/ui/kit/layout";
import { Text, Title } from "~/ui/kit/text";
import { useSchool } from "~/ui/school";

/** A row keeps its place, which ties it to its grades, so one is removed by emptying it. */
function SkillFields({ programme }: { programme: ProgrammeSettings | undefined }): ReactNode {
  const [count, setCount] = useState(programme?.skills.length ?? 3);
  const { error } = useFormState().field("skills");
  return (
    <Stack gap="xs">
      {Array.from({ length: count }, (_, index) => index).map((place) => (
        <Group key={place} gap="xs" align="flex-start" wrap="nowrap">
          <TextField
            name={`skills[${place}]`}
            label={`Skill ${place + 1}`}
            flex={1}
            defaultValue={programme?.skills[place] ?? ""}
            autoComplete="off"
          />
          <TextField
            name={`weights[${place}]`}
            label="Weight"
            aria-label={`Weight ${place + 1}`}
            w="5.5rem"
            inputMode="numeric"
            defaultValue={programme?.weights[place] ?? 1}
          />
        </Group>
      ))}
      {error && <Caption kind="error">{error}</Caption>}
      {count < MAX_SKILLS_TAUGHT && <MoreButton label="Add a skill" onClick={() => setCount(count + 1)} />}
    </Stack>
  );
}

function MoreButton({ label, onClick }: { label: string; onClick(): void }): ReactNode {
  return (
    <Button
      variant="default"
      size="xs"
      w="fit-content"
      leftSection={<IconPlus size={15} aria-hidden />}
      onClick={onClick}
    >
      {label}
    </Button>
  );
}

/** "Help desk (evenings)" gives HelpDeskEvenings. */
function codeFor(name: string): string {
  const words =
    name
      .normalize("NFD")
      .replace(/\p{M}/gu, "")
      .match(/[a-z][a-z\d]*/gi) ?? [];
  return words
    .map((word) => word.charAt(0).toUpperCase() + word.slice(1))
    .join("")
    .slice(0, 30);
}

/** The page's action handles the intents "add" and "edit". */
export function ProgrammeForm({ programme, onDone }: { programme?: ProgrammeSettings; onDone(): void }): ReactNode {
  const school = useSchool();
  const { currency } = school;
  const [name, setName] = useState("");
  const [ownCode, setOwnCode] = useState<string>();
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
          "weights",
          "extras",
          "format",
          "formatNote",
          "description",
          "facts",
        )
      }
      onDone={onDone}
    >
      <TextField
        name="name"
        label="Name"
        defaultValue={programme?.name}
        autoComplete="off"
        data-autofocus
        onChange={({ target }) => setName(target.value)}
      />
      {!programme && (
        <TextField
          name="code"
          label="Code"
          description="One word for spreadsheets and the API. It cannot be changed."
          value={ownCode ?? codeFor(name)}
          onChange={({ target }) => setOwnCode(target.value)}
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
        <SelectField
          name="format"
          label="Format"
          placeholder="Not said"
          options={optionsOf(FORMATS)}
          defaultValue={programme?.format ?? ""}
        />
        <TextField name="formatNote" label="In your own words (optional)" defaultValue={programme?.formatNote ?? ""} />
      </FieldRow>
      <FieldRow>
        <TextField
          name="priceCents"
          label={`Price in ${unitOf(currency)}`}
          placeholder="Free"
          inputMode="decimal"
          defaultValue={programme?.priceCents ? asTyped(programme.priceCents, currency) : ""}
        />
        {(uses(school, "moodle") || programme?.moodleCourseId) && (
          <TextField
            name="moodleCourseId"
            label="Moodle course id (optional)"
            inputMode="numeric"
            defaultValue={programme?.moodleCourseId ?? ""}
          />
        )}
      </FieldRow>
      <div>
        <Title order={3}>Skills</Title>
        <Text size="sm" c="dimmed">
          Their weighted mean is the overall grade.{" "}
          {programme && "A renamed skill keeps its grades. Empty one to remove it."}
        </Text>
      </div>
      <SkillFields programme={programme} />
      <Disclosure label="Further measures" open={programme?.extras.some(Boolean) ?? false}>
        <Text size="sm" c="dimmed" my="xs">
          Such as teamwork or presentation. Students and universities see them; the overall grade leaves them out.
        </Text>
        <TwoColumns from="xs" rowGap="xs">
          {Array.from({ length: MAX_EXTRA_MEASURES }, (_, place) => `extras[${place}]`).map((name, place) => (
            <TextField
              key={name}
              name={name}
              label={`Measure ${place + 1}`}
              defaultValue={programme?.extras[place] ?? ""}
              autoComplete="off"
            />
          ))}
        </TwoColumns>
      </Disclosure>
      <Disclosure label="Its public page">
        <Stack mt="xs">
          <TextareaField
            name="description"
            label="Description (optional)"
            defaultValue={programme?.description ?? ""}
          />
          <Entries name="facts" noun="Point" most={MAX_FACTS} prefill={prefillOf("facts", programme?.facts ?? [])}>
            {(field) => (
              <>
                <TextField {...field("title")} label="Heading" placeholder="Who it is for" />
                <TextareaField {...field("text")} label="Text" rows={2} />
              </>
            )}
          </Entries>
        </Stack>
      </Disclosure>
      <SubmitButton size="md">{programme ? "Save" : "Add program"}</SubmitButton>
    </ActionForm>
  );
}
