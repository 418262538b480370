import type { ReactNode } from "react";
import type { Parts } from "~/platform/edits";
import { ConfirmDialog } from "./confirm-dialog";
import classes from "./draft-editor.module.css";
import { openButton } from "./form-dialog";
import { SubmitButton } from "./forms/action-form";
import { LongForm, SaveState } from "./forms/long-form";
import { Tag } from "./tag";

interface DraftEditorProps {
  /** As it is stored now. */
  editing: Parts;
  state: "published" | "draft" | "new";
  /** A page that shows the draft. */
  preview: string;
  children(edited: () => void): ReactNode;
}

const STATES = { published: "Published", draft: "Has changes that are not published", new: "Not published yet" };

export function DraftTag({ state }: Pick<DraftEditorProps, "state">): ReactNode {
  return <Tag tone={state === "published" ? "good" : "warm"}>{STATES[state]}</Tag>;
}

export function DiscardDraft(): ReactNode {
  return (
    <ConfirmDialog
      intent="discard"
      question="Discard the draft?"
      done="The draft is discarded."
      confirmLabel="Discard"
      destructive
      trigger={openButton("Discard the draft", { size: "sm" })}
    >
      What is published stays as it is. This cannot be undone.
    </ConfirmDialog>
  );
}

/** Edits beside a phone's view of them. The page's action handles the intent "save", which may carry `publish`. */
export function DraftEditor({ editing, state, preview, children }: DraftEditorProps): ReactNode {
  return (
    <div className={classes.editor}>
      <LongForm intent="save" editing={editing}>
        {(edited) => (
          <>
            {children(edited)}
            <div className={classes.bar}>
              <SubmitButton variant="default">Save and preview</SubmitButton>
              <SubmitButton name="publish" value="on">
                Publish
              </SubmitButton>
              <DraftTag state={state} />
              <SaveState />
            </div>
          </>
        )}
      </LongForm>
      <figure className={classes.phone}>
        <iframe key={JSON.stringify(editing)} src={preview} title="Preview on a phone" />
        <figcaption>
          As last saved.{" "}
          <a href={preview} target="_blank" rel="noopener">
            Open it at full size
          </a>
        </figcaption>
      </figure>
    </div>
  );
}
