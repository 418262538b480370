// The page's action handles the intents of `noteForms`.
import { IconPaperclip } from "@tabler/icons-react";
import { type ReactNode, useEffect, useState } from "react";
import type { ListedColleague } from "~/features/accounts/role-schemas";
import type { NoteAudience } from "~/features/desk/labels";
import { NOTE_AUDIENCES } from "~/features/desk/labels";
import type { Note } from "~/features/desk/schemas";
import { ANSWER_FILES } from "~/platform/file-choices";
import { LIMITS } from "~/platform/limits";
import { ConfirmDialog } from "~/ui/confirm-dialog";
import { FormDialog } from "~/ui/form-dialog";
import { ActionForm, SubmitButton, useActionForm, useFormState } from "~/ui/forms/action-form";
import { optionsOf } from "~/ui/forms/fields";
import { DropBox } from "~/ui/forms/file-field";
import { Instant } from "~/ui/instant";
import { Button, TextButton } from "~/ui/kit/button";
import { Select } from "~/ui/kit/inputs";
import { Group } from "~/ui/kit/layout";
import { useMay } from "~/ui/rights";
import { usePart } from "~/ui/school";
import { Tag } from "~/ui/tag";
import { useHydrated } from "~/ui/use-hydrated";
import type { NoteDraft } from "./note-drafts";
import { draftFor, forgetDraft, keepDraft } from "./note-drafts";
import { NoteText } from "./note-text";
import classes from "./notes.module.css";

function AudienceField({
  initial,
  onChoose,
}: {
  initial: NoteAudience;
  onChoose?(audience: NoteAudience): void;
}): ReactNode {
  const may = useMay();
  const hasCoaching = usePart("coaching");
  const coaches = may("notes.coaching") && (hasCoaching || initial === "coaches");
  return (
    <Select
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

function FileField({ file, onChoose }: { file: File | undefined; onChoose(file: File | undefined): void }): ReactNode {
  const form = useFormState();
  useEffect(() => {
    const input = form.element.current?.querySelector<HTMLInputElement>("[type=file]");
    if (!file || !input || input.files?.length) return;
    const restored = new DataTransfer();
    restored.items.add(file);
    input.files = restored.files;
  }, [file, form.element]);
  return (
    <DropBox
      name="file"
      label="File"
      {...ANSWER_FILES}
      maxBytes={LIMITS.documentBytes}
      icon={IconPaperclip}
      error={form.field("file").error}
      status={file?.name}
      onChoose={onChoose}
    />
  );
}

interface ComposerProps {
  /** The id of the person or partner. */
  about: string;
  /** Of the notes that are there. */
  savedIds: string[];
  colleagues: ListedColleague[];
}

function Draft({ about, savedIds, colleagues, onDone }: ComposerProps & { onDone(): void }): ReactNode {
  const form = useActionForm("addNote");
  const [draft, setDraft] = useState(() => draftFor(about, savedIds));
  const [attaching, setAttaching] = useState(draft.file !== undefined);
  const keep = (change: Partial<NoteDraft>): void => setDraft((before) => ({ ...before, ...change }));
  useEffect(() => {
    if (!form.result) keepDraft(about, { ...draft, sending: form.pending });
  }, [about, draft, form.pending, form.result]);
  function toggleFile(): void {
    keep({ file: undefined });
    setAttaching(!attaching);
  }
  return (
    <ActionForm
      form={form}
      label="New note"
      multipart
      values={{ requestId: useHydrated() ? draft.requestId : "" }}
      done="The note is saved."
      onDone={onDone}
    >
      <NoteText label="Note" initial={draft.text} colleagues={colleagues} onType={(text) => keep({ text })} />
      {attaching && <FileField file={draft.file} onChoose={(file) => keep({ file })} />}
      <Group gap="xs" align="flex-start">
        <AudienceField initial={draft.visibility} onChoose={(visibility) => keep({ visibility })} />
        <Button variant="default" size="sm" onClick={toggleFile}>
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
    forgetDraft(props.about);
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
    <TextButton onClick={open} aria-label={`${label} the note by ${author}`}>
      {label}
    </TextButton>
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
