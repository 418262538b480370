import { type ReactNode, useState } from "react";
import { MOST_OPTIONS } from "~/features/assessments/labels";
import type { CodeTest, StoredQuestion } from "~/features/assessments/schemas";
import { LANGUAGES, type Language } from "~/platform/code";
import { ActionForm, FieldRow, SubmitButton, useFormState } from "~/ui/forms/action-form";
import { ChoiceField } from "~/ui/forms/choice-field";
import { optionsOf, TextField } from "~/ui/forms/fields";
import { TextareaField } from "~/ui/forms/textarea-field";
import { Button } from "~/ui/kit/button";
import { Caption } from "~/ui/kit/inputs";
import { Group, Stack } from "~/ui/kit/layout";
import { Checkbox } from "~/ui/kit/ticks";
import { useSubmissionKey } from "~/ui/use-submission-key";

type Choice = Extract<StoredQuestion, { kind: "choice" }>;

type Task = Extract<StoredQuestion, { kind: "code" }>;

function CodeField(props: Parameters<typeof TextareaField>[0]): ReactNode {
  return <TextareaField spellCheck={false} autoCapitalize="none" rows={3} className="mono" {...props} />;
}

function ChoiceFields({ given }: { given: Choice | undefined }): ReactNode {
  const [count, setCount] = useState(given?.options.length ?? 4);
  const numbers = Array.from({ length: count }, (_, index) => index + 1);
  const key = given?.options.findIndex(({ id }) => id === given.rightOptionId);
  return (
    <>
      <CodeField
        name="snippet"
        label="Code under the question (optional)"
        rows={5}
        defaultValue={given?.snippet ?? ""}
      />
      {numbers.map((number) => (
        <TextField
          key={number}
          name={`options[${number - 1}]`}
          label={`Option ${number}`}
          defaultValue={given?.options[number - 1]?.text ?? ""}
        />
      ))}
      <Group gap="xs">
        {count < MOST_OPTIONS && (
          <Button variant="default" size="xs" onClick={() => setCount(count + 1)}>
            Add an option
          </Button>
        )}
        {count > 2 && (
          <Button variant="default" size="xs" onClick={() => setCount(count - 1)}>
            Remove option {count}
          </Button>
        )}
      </Group>
      <ChoiceField
        name="key"
        label="The right option"
        options={optionsOf(numbers.map(String))}
        initial={key === undefined ? [] : [String(key + 1)]}
      />
    </>
  );
}

/** Rows keep their identity when one is removed, and are numbered afresh for the form. */
function TestFields({ name, noun, tests }: { name: string; noun: string; tests: CodeTest[] }): ReactNode {
  const [rows, setRows] = useState(
    (tests.length > 0 ? tests : [{ input: "", output: "" }]).map((test, key) => ({ ...test, key })),
  );
  const { error } = useFormState().field(name);
  return (
    <Stack gap="xs">
      {rows.map(({ key, input, output }, index) => (
        <div key={key}>
          <FieldRow>
            <CodeField
              name={`${name}[${index}].input`}
              label={`${noun} ${index + 1}: input`}
              rows={2}
              defaultValue={input}
            />
            <CodeField
              name={`${name}[${index}].output`}
              label={`${noun} ${index + 1}: output`}
              rows={2}
              defaultValue={output}
            />
          </FieldRow>
          <Button
            variant="subtle"
            size="compact-sm"
            mt={4}
            onClick={() => setRows(rows.filter((row) => row.key !== key))}
          >
            Remove {noun.toLowerCase()} {index + 1}
          </Button>
        </div>
      ))}
      {error && <Caption kind="error">{error}</Caption>}
      <Button
        variant="default"
        size="xs"
        w="fit-content"
        onClick={() => setRows([...rows, { key: (rows.at(-1)?.key ?? 0) + 1, input: "", output: "" }])}
      >
        Add {noun.toLowerCase()}
      </Button>
    </Stack>
  );
}

function TaskFields({ given }: { given: Task | undefined }): ReactNode {
  const [buildsPage, setBuildsPage] = useState(Boolean(given?.expectedPage));
  const [languages, setLanguages] = useState<Language[]>(given?.languages ?? ["javascript"]);
  const toggle = (value: string): void =>
    setLanguages(
      (Object.keys(LANGUAGES) as Language[]).filter(
        (language) => languages.includes(language) !== (language === value),
      ),
    );
  const starter = (language: Language): ReactNode => (
    <CodeField
      key={language}
      name={`starters.${language}`}
      label={`Starting code in ${LANGUAGES[language]} (optional)`}
      rows={5}
      defaultValue={given?.starters[language] ?? ""}
    />
  );
  return (
    <>
      <Checkbox
        label="The task builds a page in JavaScript, and is scored by hand"
        checked={buildsPage}
        onChange={({ target }) => setBuildsPage(target.checked)}
      />
      {buildsPage ? (
        <>
          <input type="hidden" name="languages" value="javascript" />
          {starter("javascript")}
          <CodeField
            name="expectedPage"
            label="A sketch of the expected page"
            defaultValue={given?.expectedPage ?? ""}
          />
        </>
      ) : (
        <>
          <ChoiceField
            name="languages"
            label="Languages"
            multiple
            options={optionsOf(LANGUAGES)}
            initial={languages}
            onChoose={toggle}
          />
          {languages.map(starter)}
          <TestFields name="examples" noun="Example" tests={given?.examples ?? []} />
          <TestFields name="hiddenTests" noun="Hidden test" tests={given?.hiddenTests ?? []} />
        </>
      )}
    </>
  );
}

interface QuestionFormProps {
  kind: StoredQuestion["kind"];
  given?: StoredQuestion;
  page: number;
  close(): void;
}

/** The page's action handles the intent "question". */
export function QuestionForm({ kind, given, page, close }: QuestionFormProps): ReactNode {
  const newId = useSubmissionKey();
  return (
    <ActionForm
      intent="question"
      values={{ kind, draft: "on", questionId: given?.id ?? newId }}
      editing={given && { page }}
      onDone={close}
    >
      <TextareaField name="prompt" label="Question" rows={5} defaultValue={given?.prompt ?? ""} />
      {kind === "choice" ? (
        <ChoiceFields given={given?.kind === "choice" ? given : undefined} />
      ) : (
        <TaskFields given={given?.kind === "code" ? given : undefined} />
      )}
      <Group align="flex-end" justify="space-between">
        <TextField name="page" label="Page" w="6rem" inputMode="numeric" defaultValue={page} />
        <SubmitButton size="md">Save question</SubmitButton>
      </Group>
    </ActionForm>
  );
}
