import { Button, type ButtonProps, type ElementProps } from "@mantine/core";
import type { ReactNode } from "react";

export type BusyButtonProps = ButtonProps & ElementProps<"button", keyof ButtonProps>;

/** Mantine disables a button while it is `loading`, which throws the keyboard off it. This one only ignores presses. */
export function BusyButton({ busy, onClick, ...props }: BusyButtonProps & { busy: boolean }): ReactNode {
  return (
    <Button
      {...props}
      loading={busy}
      aria-disabled={busy || undefined}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      renderRoot={(root) => <button {...root} disabled={props.disabled} />}
    />
  );
}
