// The page's action handles the intents of `noteForms`.
import { Anchor, Button, Group, NativeSelect } from "@mantine/core";
import { IconPaperclip } from "@tabler/icons-react";
import { type ReactNode, useState } from "react";
import type { ListedColleague } from "~/features/accounts/role-schemas";
import type { NoteAudience } from "~/features/desk/labels";
import { NOTE_AUDIENCES } from "~/features/desk/labels";
import type { Note } from "~/features/desk/schemas";
import { ANSWER_FILES } from "~/platform/file-choices";
import { LIMITS } from "~/platform/limits";
import { ConfirmDialog } from "~/ui/confirm-dialog";
import { FormDialog } from "~/ui/form-dialog";
import { ActionForm, SubmitButton, useFormState } from "~/ui/forms/action-form";
import { optionsOf } from "~/ui/forms/fields";
import { DropBox } from "~/ui/forms/file-field";
import { Instant } from "~/ui/instant";
import { useMay } from "~/ui/rights";
import { Tag } from "~/ui/surfaces";
import { useLeaveWarning } from "~/ui/use-leave-warning";
import { useSubmissionKey } from "~/ui/use-submission-key";
import { NoteText } from "./note-text";
import classes from "./notes.module.css";

/** What was typed and not sent, by whom it is about. It outlasts a look at another tab or record. */
const drafts = new Map<string, { text: string; visibility: NoteAudience }>();

function AudienceField({
  initial,
  onChoose,
}: {
  initial: NoteAudience;
  onChoose?(audience: NoteAudience): void;
}): ReactNode {
  const coaches = useMay()("notes.coaching");
  return (
    <NativeSelect
      name="visibility"
      error={useFormState().field("visibility").error}
      aria-label="Who may read it"
      size="sm"
      data={optionsOf(NOTE_AUDIENCES).filter(({ value }) => coaches || value !== "coaches")}
      defaultValue={initial}
      onChange={({ target }) => onChoose?.(target.value as NoteAudience)}
    />
  );
}

function FileField(): ReactNode {
  const [name, setName] = useState<string>();
  return (
    <DropBox
      name="file"
      label="File"
      {...ANSWER_FILES}
      maxBytes={LIMITS.documentBytes}
      icon={IconPaperclip}
      error={useFormState().field("file").error}
      status={name}
      onChoose={(file) => setName(file?.name)}
    />
  );
}

interface ComposerProps {
  /** The id of the person or partner. */
  about: string;
  colleagues: ListedColleague[];
}

function Draft({ about, colleagues, onDone }: ComposerProps & { onDone(): void }): ReactNode {
  const [attaching, setAttaching] = useState(false);
  const [draft, setDraft] = useState(drafts.get(about) ?? { text: "", visibility: "staff" as NoteAudience });
  function keep(change: Partial<typeof draft>): void {
    drafts.set(about, { ...draft, ...change });
    setDraft({ ...draft, ...change });
  }
  useLeaveWarning(draft.text.trim() !== "");
  return (
    <ActionForm
      intent="addNote"
      label="New note"
      multipart
      values={{ requestId: useSubmissionKey() }}
      done="The note is saved."
      onDone={onDone}
    >
      <NoteText label="Note" initial={draft.text} colleagues={colleagues} onType={(text) => keep({ text })} />
      {attaching && <FileField />}
      <Group gap="xs" align="flex-start">
        <AudienceField initial={draft.visibility} onChoose={(visibility) => keep({ visibility })} />
        <Button variant="default" size="sm" onClick={() => setAttaching(!attaching)}>
          {attaching ? "No file" : "Attach a file"}
        </Button>
        <SubmitButton size="sm" ml="auto">
          Add note
        </SubmitButton>
      </Group>
    </ActionForm>
  );
}

export function NoteComposer(props: ComposerProps): ReactNode {
  const [sent, setSent] = useState(0);
  function startAfresh(): void {
    drafts.delete(props.about);
    setSent(sent + 1);
  }
  return (
    useMay()("notes.write") && (
      <div className={classes.composer}>
        <Draft key={`${props.about} ${sent}`} {...props} onDone={startAfresh} />
      </div>
    )
  );
}

export function NoteCard({ note, colleagues }: { note: Note; colleagues: ListedColleague[] }): ReactNode {
  const { id, author, visibility, text, file, createdAt, editedAt, can } = note;
  const link = (label: string) => (open: () => void) => (
    <Anchor component="button" type="button" inherit onClick={open} aria-label={`${label} the note by ${author}`}>
      {label}
    </Anchor>
  );
  return (
    <article className={classes.note} data-audience={visibility}>
      <header>
        <strong>{author}</strong> {visibility !== "staff" && <Tag>{NOTE_AUDIENCES[visibility]}</Tag>}
      </header>
      {text && <p>{text}</p>}
      {file && (
        <a href={file.url} download className={classes.file}>
          <IconPaperclip size={15} aria-hidden /> {file.name}
        </a>
      )}
      <footer>
        <span>
          <Instant value={createdAt} />
          {editedAt && ", edited"}
        </span>
        {can.edit && (
          <FormDialog title="Edit the note" trigger={link("Edit")}>
            {(close) => (
              <ActionForm intent="editNote" values={{ noteId: id }} editing={{ text, visibility }} onDone={close}>
                <NoteText label="Note" initial={text} colleagues={colleagues} />
                <AudienceField initial={visibility} />
                <SubmitButton size="md">Save</SubmitButton>
              </ActionForm>
            )}
          </FormDialog>
        )}
        {can.delete && (
          <ConfirmDialog
            intent="deleteNote"
            values={{ noteId: id }}
            question={file ? "Delete this note and its file?" : "Delete this note?"}
            confirmLabel="Delete"
            done="The note is deleted."
            destructive
            trigger={link("Delete")}
          >
            This cannot be undone.
          </ConfirmDialog>
        )}
      </footer>
    </article>
  );
}
