import { IconCircleCheck, IconX } from "@tabler/icons-react";
import { type ReactNode, useEffect, useRef } from "react";
import { t } from "~/platform/macros";
import { Button } from "./kit/button";
import classes from "./overlay.module.css";

interface OverlayProps {
  label: string;
  /** Without it the overlay cannot be closed. */
  onClose?: () => void;
  look?: "wide" | "opaque";
  children: ReactNode;
}

/** The browser's own dialog, which weighs nothing and, rendered on the server, opens and closes without scripts. */
export function Overlay({ label, onClose, look, children }: OverlayProps): ReactNode {
  const element = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    const dialog = element.current;
    if (!dialog?.matches(":not(:modal)")) return;
    dialog.removeAttribute("open");
    dialog.showModal();
    dialog.querySelector<HTMLElement>("input:not([type=hidden], [readonly])")?.focus();
  }, []);
  return (
    <dialog
      ref={element}
      open
      className={classes.overlay}
      data-look={look}
      aria-label={label}
      onClose={({ currentTarget }) => (onClose ? onClose() : currentTarget.showModal())}
    >
      {onClose && (
        <form method="dialog" className={classes.close}>
          <button type="submit" aria-label={t`Close`}>
            <IconX size={20} aria-hidden />
          </button>
        </form>
      )}
      {children}
    </dialog>
  );
}

export function CloseOverlayButton({ children }: { children: ReactNode }): ReactNode {
  return (
    <form method="dialog">
      <Button type="submit" size="md">
        {children}
      </Button>
    </form>
  );
}

/** Says that something has been done. `children` is the way on. */
export function Confirmation({
  title,
  text,
  children,
}: {
  title: string;
  text: string;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className={classes.confirmation} role="status">
      <IconCircleCheck size={56} stroke={1.4} aria-hidden />
      <h2>{title}</h2>
      <p>{text}</p>
      {children}
    </div>
  );
}

/** Give it a key, and it fades in whenever that changes. */
export function OverlayPanel({
  title,
  lead,
  children,
}: {
  title?: string;
  lead?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <div className={classes.panel}>
      {title && (
        <div>
          <h2>{title}</h2>
          {lead && <p>{lead}</p>}
        </div>
      )}
      {children}
    </div>
  );
}
