import { Button, Modal } from "@mantine/core";
import { IconPlus } from "@tabler/icons-react";
import { type ReactNode, useState } from "react";

/** A list's primary action. A stray click outside does not close it, which would lose what was typed. */
export function AddDialog({ label, children }: { label: string; children(close: () => void): ReactNode }): ReactNode {
  const [opened, setOpened] = useState(false);
  const close = (): void => setOpened(false);
  return (
    <>
      <Button leftSection={<IconPlus size={17} aria-hidden />} onClick={() => setOpened(true)}>
        {label}
      </Button>
      <Modal opened={opened} onClose={close} title={label} closeOnClickOutside={false} size="30rem">
        {children(close)}
      </Modal>
    </>
  );
}
