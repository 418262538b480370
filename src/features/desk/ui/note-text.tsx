import { type KeyboardEvent, type ReactNode, useRef, useState } from "react";
import type { ListedColleague } from "~/features/accounts/role-schemas";
import { MAX_NOTE_LENGTH } from "~/features/desk/labels";
import { may } from "~/platform/permissions";
import { useFormState } from "~/ui/forms/action-form";
import { Button } from "~/ui/kit/button";
import { Textarea } from "~/ui/kit/inputs";
import { Group } from "~/ui/kit/layout";

const BEGUN_MENTION = /(?<![\p{L}\p{N}._])@(\p{L}*)$/u;

interface NoteTextProps {
  label: string;
  initial: string;
  colleagues: ListedColleague[];
  onType?(text: string): void;
}

/** After an @ it offers colleagues, and Tab takes the first. Ctrl or Command with Enter sends the form. */
export function NoteText({ label, initial, colleagues, onType }: NoteTextProps): ReactNode {
  const area = useRef<HTMLTextAreaElement>(null);
  const [begun, setBegun] = useState<string>();
  const offered = colleagues
    .filter((one) => may(one, "people.read") && begun !== undefined)
    .filter(({ name }) =>
      name
        .toLowerCase()
        .split(" ")
        .some((word) => word.startsWith(begun?.toLowerCase() ?? "")),
    )
    .slice(0, 6);

  function complete(name: string): void {
    const field = area.current;
    if (!field) return;
    field.setRangeText(`${name} `, field.selectionStart - (begun?.length ?? 0), field.selectionStart, "end");
    field.focus();
    setBegun(undefined);
    onType?.(field.value);
  }

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>): void {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.currentTarget.form?.requestSubmit();
    if (event.key !== "Tab" || event.shiftKey || !begun || !offered[0]) return;
    event.preventDefault();
    complete(offered[0].name);
  }

  return (
    <div>
      <Textarea
        ref={area}
        name="text"
        error={useFormState().field("text").error}
        aria-label={label}
        placeholder="Write a note. Type @ to tell a colleague."
        rows={2}
        maxLength={MAX_NOTE_LENGTH}
        defaultValue={initial}
        onKeyDown={onKeyDown}
        onChange={({ target: { value, selectionStart } }) => {
          setBegun(BEGUN_MENTION.exec(value.slice(0, selectionStart))?.[1]);
          onType?.(value);
        }}
      />
      <Group gap={6} mt={offered.length > 0 ? 6 : 0} aria-live="polite">
        {offered.map(({ id, name }) => (
          <Button key={id} size="compact-sm" variant="default" onClick={() => complete(name)}>
            @{name}
          </Button>
        ))}
      </Group>
    </div>
  );
}
