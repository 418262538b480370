import { useClipboard } from "@mantine/hooks";
import type { ReactNode } from "react";
import { t } from "~/platform/macros";
import { Button, type ButtonProps } from "./kit/button";
import { TextInput } from "./kit/inputs";
import { Group } from "./kit/layout";

export function CopyButton({ value, ...look }: ButtonProps & { value: string }): ReactNode {
  const { copied, copy } = useClipboard();
  return (
    <Button variant="default" onClick={() => copy(value)} {...look}>
      {copied ? t`Copied` : t`Copy`}
    </Button>
  );
}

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
      <CopyButton value={value} />
    </Group>
  );
}
