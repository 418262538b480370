import { type ReactNode, useState } from "react";
import { Confirmation, Overlay } from "~/ui/overlay";
import type { FormState } from "./action-form";

interface ThankYouProps {
  form: FormState;
  title: string;
  text: string;
  children: ReactNode;
}

/** Covers the page once a form has gone through. Closing it clears the form. */
export function ThankYou({ form, ...message }: ThankYouProps): ReactNode {
  const [dismissed, setDismissed] = useState<unknown>();
  if (!form.result || form.result === dismissed) return null;
  function close(): void {
    setDismissed(form.result);
    form.element.current?.reset();
  }
  return (
    <Overlay label={message.title} onClose={close}>
      <Confirmation {...message} />
    </Overlay>
  );
}
