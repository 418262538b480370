import { Button, CopyButton, Group, TextInput } from "@mantine/core";
import type { ReactNode } from "react";

/** A link for the person to pass on. */
export function CopyField({ label, value }: { label: string; value: string }): ReactNode {
  return (
    <Group gap="xs" mt="xs" wrap="nowrap">
      <TextInput
        size="sm"
        flex={1}
        readOnly
        value={value}
        aria-label={label}
        onFocus={(event) => event.target.select()}
      />
      <CopyButton value={value}>
        {({ copied, copy }) => (
          <Button variant="default" onClick={copy}>
            {copied ? "Copied" : "Copy"}
          </Button>
        )}
      </CopyButton>
    </Group>
  );
}
