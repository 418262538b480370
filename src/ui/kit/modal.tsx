import { IconX } from "@tabler/icons-react";
import { type KeyboardEvent, type ReactNode, useId, useLayoutEffect, useRef } from "react";
import { createPortal } from "react-dom";
import { t } from "~/platform/macros";
import { Confirmations } from "~/ui/confirmations";
import { useHydrated } from "~/ui/use-hydrated";
import { IconButton } from "./button";

interface ModalProps {
  title: string;
  onClose(): void;
  width?: string;
  withCloseButton?: boolean;
  closeOnClickOutside?: boolean;
  closeOnEscape?: boolean;
  onKeyDown?(event: KeyboardEvent): void;
  children: ReactNode;
}

function OpenModal(props: ModalProps): ReactNode {
  const { title, onClose, width, withCloseButton = true, closeOnClickOutside = true, closeOnEscape = true } = props;
  const [element, titleId] = [useRef<HTMLDialogElement>(null), useId()];
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>("[data-autofocus]")?.focus();
    // Closing it before it is removed gives the focus back to what opened it.
    return () => dialog?.close();
  }, [element]);

  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    // React also reports the keys of a dialog that was opened from this one.
    if (!event.currentTarget.contains(event.target as Node) || event.defaultPrevented) return;
    props.onKeyDown?.(event);
    if (event.key !== "Escape") return;
    event.preventDefault();
    if (closeOnEscape) onClose();
  }

  return (
    <dialog
      ref={element}
      className="modal"
      style={{ width }}
      aria-labelledby={titleId}
      onKeyDown={onKeyDown}
      onMouseDown={({ target, currentTarget }) => closeOnClickOutside && target === currentTarget && onClose()}
      // The browser closes it by itself for a phone's Back, and for Escape while nothing has the focus.
      onClose={({ target, currentTarget: dialog }) => {
        if (target !== dialog || dialog.open || !dialog.isConnected) return;
        dialog.showModal();
        if (closeOnEscape) onClose();
      }}
    >
      <div>
        <header>
          <h2 id={titleId}>{title}</h2>
          {withCloseButton && (
            <IconButton variant="subtle" size={28} aria-label={t`Close`} onClick={onClose}>
              <IconX size={20} aria-hidden />
            </IconButton>
          )}
        </header>
        {props.children}
      </div>
      <Confirmations />
    </dialog>
  );
}

/** It is drawn at the end of the page, so that it can hold a form even when a form opens it. */
export function Modal({ opened, ...props }: ModalProps & { opened: boolean }): ReactNode {
  return useHydrated() && opened && createPortal(<OpenModal {...props} />, document.body);
}
