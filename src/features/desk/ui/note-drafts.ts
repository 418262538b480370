import type { NoteAudience } from "~/features/desk/labels";
import { randomUuid } from "~/ui/use-submission-key";
export interface NoteDraft {
  /** It becomes the note's id, so a draft that was sent is known by its note. */
  requestId: string;
  text: string;
  visibility: NoteAudience;
  file?: File | undefined;
  sending?: boolean;
}

/** What was typed and not saved, by whom it is about. It outlasts a look at another tab or record. */
const drafts = new Map<string, NoteDraft>();

function warn(event: Event): void {
  if ([...drafts.values()].some(({ text, file, sending }) => !sending && (text.trim() || file))) event.preventDefault();
}

export function keepDraft(about: string, draft: NoteDraft): void {
  drafts.set(about, draft);
  addEventListener("beforeunload", warn);
}

export function forgetDraft(about: string): void {
  drafts.delete(about);
}

export function draftFor(about: string, savedIds: string[]): NoteDraft {
  const kept = drafts.get(about);
  return kept && !savedIds.includes(kept.requestId) ? kept : { requestId: randomUuid(), text: "", visibility: "staff" };
}
