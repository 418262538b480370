import { IconPlus } from "@tabler/icons-react";
import { type ReactNode, useRef, useState } from "react";
import { t } from "~/platform/macros";
import { InDialog } from "./forms/action-form";
import { Button, type ButtonProps } from "./kit/button";
import { Modal } from "./kit/modal";

type Content = (close: () => void) => ReactNode;

/** The usual trigger of a dialog. */
export function openButton(
  label: string,
  look: ButtonProps & { "aria-label"?: string } = {},
): (open: () => void) => ReactNode {
  return (open) => (
    <Button variant="default" size="xs" onClick={open} {...look}>
      {label}
    </Button>
  );
}

/** A stray click outside does not close it, nor Escape while it holds a form with something typed, which would be lost. */
export function FormDialog({
  title,
  trigger,
  children,
}: {
  title: string;
  trigger(open: () => void): ReactNode;
  children: Content;
}): ReactNode {
  const [state, setState] = useState<"closed" | "open" | "edited">("closed");
  const content = useRef<HTMLDivElement>(null);
  const close = (): void => setState("closed");
  return (
    <>
      {trigger(() => setState("open"))}
      <Modal
        opened={state !== "closed"}
        onClose={close}
        title={title}
        closeOnClickOutside={false}
        closeOnEscape={state === "open"}
        onKeyDown={({ key }) => key === "Escape" && !content.current?.querySelector("form") && close()}
        width="32rem"
      >
        <div ref={content} onChange={() => setState("edited")}>
          <InDialog value>{children(close)}</InDialog>
        </div>
      </Modal>
    </>
  );
}

/** A list's primary action. */
export function AddDialog({
  label,
  secondary,
  children,
}: {
  label: string;
  secondary?: boolean;
  children: Content;
}): ReactNode {
  const trigger = (open: () => void): ReactNode => (
    <Button variant={secondary ? "default" : "filled"} leftSection={<IconPlus size={17} aria-hidden />} onClick={open}>
      {label}
    </Button>
  );
  return (
    <FormDialog title={label} trigger={trigger}>
      {children}
    </FormDialog>
  );
}

export function EditDialog({ what, children }: { what: string; children: Content }): ReactNode {
  const trigger = openButton(t`Edit`, { "aria-label": t`Edit ${what}` });
  return (
    <FormDialog title={t`Edit ${what}`} trigger={trigger}>
      {children}
    </FormDialog>
  );
}
