import { IconPencil } from "@tabler/icons-react";
import { type ComponentProps, type ReactNode, useEffect, useRef, useState } from "react";
import { Button } from "~/ui/kit/button";
import { Group } from "~/ui/kit/layout";
import { ActionForm, SubmitButton } from "./action-form";
import classes from "./in-place.module.css";

export function InPlaceList({ children }: { children: ReactNode }): ReactNode {
  return <dl className={classes.list}>{children}</dl>;
}

interface InPlaceProps {
  label: string;
  value: ReactNode;
  /** Without it the value is only shown, and nothing is if there is none. */
  form?: Pick<ComponentProps<typeof ActionForm>, "intent" | "values" | "editing" | "multipart"> | false;
  /** The form's fields. */
  children?: ReactNode;
}

/** A labelled fact that turns into its own form. Enter saves, and Escape leaves it as it was. */
export function InPlace({ label, value, form, children }: InPlaceProps): ReactNode {
  const [editing, setEditing] = useState<boolean>();
  const row = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (editing === undefined) return;
    row.current?.querySelector<HTMLElement>(editing ? "input:not([type=hidden]), select, textarea" : "button")?.focus();
  }, [editing]);
  if (!form && !value) return null;
  return (
    <div ref={row} className={classes.row} data-editing={editing || undefined}>
      <dt>{label}</dt>
      {editing && form ? (
        <dd
          onKeyDown={(event) => {
            if (event.key !== "Escape") return;
            event.stopPropagation();
            setEditing(false);
          }}
        >
          <ActionForm {...form} done="Saved." onDone={() => setEditing(false)}>
            {children}
            <Group gap="xs">
              <SubmitButton size="xs">Save</SubmitButton>
              <Button size="xs" variant="default" onClick={() => setEditing(false)}>
                Cancel
              </Button>
            </Group>
          </ActionForm>
        </dd>
      ) : (
        <dd>
          <span data-empty={!value || undefined}>{value || "None"}</span>
          {form && (
            <button type="button" aria-label={`Edit ${label}`} title="Edit" onClick={() => setEditing(true)}>
              <IconPencil size={15} aria-hidden />
            </button>
          )}
        </dd>
      )}
    </div>
  );
}
