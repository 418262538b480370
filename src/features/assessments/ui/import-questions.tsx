import { IconFileText } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { useState } from "react";
import type { QuestionImport } from "~/features/assessments/admin-schemas";
import { MEGABYTE } from "~/platform/limits";
import { ActionForm, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import { DropBox } from "~/ui/forms/file-field";
import { Button } from "~/ui/kit/button";
import { Stack } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { Notice } from "~/ui/notice";
/** The page's action handles the intent "import". */
export function ImportQuestions({ close }: { close(): void }): ReactNode {
  const form = useActionForm<QuestionImport>("import");
  const [name, setName] = useState<string>();
  if (form.result) {
    const { added, repeated, leftOut } = form.result;
    return (
      <Stack>
        <Notice
          tone={added > 0 ? "good" : "neutral"}
          title={`${added} ${added === 1 ? "question was" : "questions were"} added to the draft`}
        >
          {repeated > 0 && `${repeated} ${repeated === 1 ? "was" : "were"} there already. `}Check the pass mark before
          you publish.
        </Notice>
        {leftOut.length > 0 && (
          <Notice tone="warm" title={`${leftOut.length} could not be taken`}>
            {leftOut.map((line) => (
              <Text key={line} size="sm" my={4}>
                {line}
              </Text>
            ))}
          </Notice>
        )}
        <Button onClick={close}>Done</Button>
      </Stack>
    );
  }
  return (
    <ActionForm form={form} multipart>
      <Text size="sm">
        A spreadsheet with the headings <b>Question</b>, <b>A</b>, <b>B</b>, <b>C</b> and so on, and <b>Answer</b>. Or a
        file that Moodle has exported as Aiken or GIFT.
      </Text>
      <DropBox
        name="file"
        label="Questions"
        formats="CSV, XLSX or text"
        accept=".csv,.xlsx,.txt,.gift"
        maxBytes={2 * MEGABYTE}
        icon={IconFileText}
        error={form.field("file").error}
        status={name}
        onChoose={(file) => setName(file?.name)}
      />
      <SubmitButton size="md">Import</SubmitButton>
    </ActionForm>
  );
}
