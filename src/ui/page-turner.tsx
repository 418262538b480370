import { ActionIcon, Group, Text } from "@mantine/core";
import { IconChevronLeft, IconChevronRight, IconReload } from "@tabler/icons-react";
import type { ReactNode } from "react";

interface PageTurnerProps {
  unit: "page" | "slide";
  number: number;
  count: number;
  onTurn(number: number): void;
}

export function PageTurner({ unit, number, count, onTurn }: PageTurnerProps): ReactNode {
  if (count < 2) return null;
  return (
    <Group gap="xs">
      <ActionIcon
        variant="default"
        size="lg"
        aria-label={`Previous ${unit}`}
        disabled={number === 1}
        onClick={() => onTurn(number - 1)}
      >
        <IconChevronLeft size={18} />
      </ActionIcon>
      <Text size="sm" aria-live="polite">
        {unit === "page" ? "Page" : "Slide"} {number} of {count}
      </Text>
      <ActionIcon
        variant="default"
        size="lg"
        aria-label={`Next ${unit}`}
        disabled={number === count}
        onClick={() => onTurn(number + 1)}
      >
        <IconChevronRight size={18} />
      </ActionIcon>
      <ActionIcon variant="default" size="lg" aria-label={`Back to the first ${unit}`} onClick={() => onTurn(1)}>
        <IconReload size={18} />
      </ActionIcon>
    </Group>
  );
}
