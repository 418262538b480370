import { IconDownload, IconFileText } from "@tabler/icons-react";
import { type ReactNode, useState } from "react";
import { DOCUMENT_STATES, type DocumentState } from "~/features/placements/labels";
import type { HiringDocument } from "~/features/placements/schemas";
import { DOCUMENT_FILES, PICTURE_FILES } from "~/platform/file-choices";
import { LIMITS } from "~/platform/limits";
import { Trans, t } from "~/platform/macros";
import type { Role } from "~/platform/roles";
import { DeleteButton } from "~/ui/confirm-dialog";
import { FormDialog, openButton } from "~/ui/form-dialog";
import { ActionForm, SubmitButton, useFormState } from "~/ui/forms/action-form";
import { DropBox } from "~/ui/forms/file-field";
import { Instant } from "~/ui/instant";
import { Group, Stack } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { DataTable } from "~/ui/lists/data-table";
import { Person } from "~/ui/person";
import { Tag, type Tone } from "~/ui/tag";
import { useSubmissionKey } from "~/ui/use-submission-key";
import classes from "./placements.module.css";

const TONES: Record<DocumentState, Tone> = { awaited: "warm", returned: "good", sent: "neutral" };

function DocumentTag({ state }: { state: DocumentState }): ReactNode {
  return <Tag tone={TONES[state]}>{DOCUMENT_STATES[state]}</Tag>;
}

/** Give it a new key for each file, so that the server does not take the next for a repeat. */
export function DocumentField({ label }: { label: string }): ReactNode {
  const [file, setFile] = useState<File>();
  return (
    <>
      <input type="hidden" name="submissionKey" value={useSubmissionKey()} />
      <DropBox
        name="file"
        label={label}
        formats={t`PDF, Word or a photo`}
        accept={`${DOCUMENT_FILES.accept},${PICTURE_FILES.accept}`}
        maxBytes={LIMITS.documentBytes}
        icon={IconFileText}
        error={useFormState().field("file").error}
        status={file?.name}
        onChoose={setFile}
      />
    </>
  );
}

function FileLink({
  file: { id, name, sentAt },
  how,
}: {
  file: HiringDocument["copies"][number];
  how: string;
}): ReactNode {
  return (
    <div>
      <a href={`/api/v1/documents/${id}/file`} download className={classes.file}>
        <IconDownload size={16} aria-hidden />
        {name}
      </a>
      <Text size="sm" c="dimmed">
        {how} <Instant value={sentAt} />
      </Text>
    </div>
  );
}

/** For the company. The page's action handles the intent "recallDocument". */
export function DocumentTable({ documents }: { documents: HiringDocument[] }): ReactNode {
  return (
    <DataTable
      caption="Documents"
      rows={documents}
      columns={{
        Name: ({ candidate }) => <Person name={candidate.name} />,
        Document: (sent) => <FileLink file={sent} how="Sent" />,
        Status: ({ state }) => <DocumentTag state={state} />,
        "Signed copies": ({ copies }) => (
          <Stack gap={6}>
            {copies.map((copy) => (
              <FileLink key={copy.id} file={copy} how="Returned" />
            ))}
            {copies.length === 0 && (
              <Text span inherit c="dimmed">
                None
              </Text>
            )}
          </Stack>
        ),
        Actions: ({ id, name, state }) =>
          state !== "returned" && (
            <DeleteButton id={id} what={name} intent="recallDocument">
              The candidate can no longer download it.{" "}
            </DeleteButton>
          ),
      }}
    />
  );
}

function ReturnDialog({ sent: { id, name, state, company } }: { sent: HiringDocument }): ReactNode {
  const label = state === "returned" ? t`Return another copy` : t`Return a signed copy`;
  const trigger = openButton(label, {
    size: "sm",
    variant: state === "awaited" ? "filled" : "default",
    w: "fit-content",
    "aria-label": `${label}: ${name}`,
  });
  return (
    <FormDialog title={t`Return ${name}`} trigger={trigger}>
      {(close) => (
        <ActionForm intent="returnDocument" values={{ id }} multipart onDone={close}>
          <Text size="sm" c="dimmed">
            <Trans>
              Only you, your contact at {company} and the school's admins can open it. Copies that you sent earlier
              stay.
            </Trans>
          </Text>
          <DocumentField label={t`Signed copy`} />
          <SubmitButton>
            <Trans>Send to {company}</Trans>
          </SubmitButton>
        </ActionForm>
      )}
    </FormDialog>
  );
}

/** One person's documents. For a student, the page's action handles the intent "returnDocument". */
export function DocumentCards({ documents, viewer }: { documents: HiringDocument[]; viewer: Role }): ReactNode {
  return (
    <ul className={classes.rows}>
      {documents.map((sent) => (
        <li key={sent.id}>
          <Group justify="space-between" align="flex-start" gap="xs">
            <FileLink file={sent} how={t`From ${sent.company},`} />
            <DocumentTag state={sent.state} />
          </Group>
          {sent.note && <p className={classes.note}>{sent.note}</p>}
          {sent.copies.map((copy) => (
            <FileLink key={copy.id} file={copy} how={t`Signed copy, returned`} />
          ))}
          {viewer === "student" && sent.state !== "sent" && <ReturnDialog sent={sent} />}
        </li>
      ))}
    </ul>
  );
}
