import { IconChevronLeft, IconChevronRight, IconReload } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { t } from "~/platform/macros";
import { IconButton } from "./kit/button";
import { Group } from "./kit/layout";
import { Text } from "./kit/text";

interface PageTurnerProps {
  unit: "page" | "slide";
  number: number;
  count: number;
  onTurn(number: number): void;
}

export function PageTurner({ unit, number, count, onTurn }: PageTurnerProps): ReactNode {
  if (count < 2) return null;
  const [previous, place, next, first] =
    unit === "page"
      ? [t`Previous page`, t`Page ${number} of ${count}`, t`Next page`, t`Back to the first page`]
      : [t`Previous slide`, t`Slide ${number} of ${count}`, t`Next slide`, t`Back to the first slide`];
  return (
    <Group gap="xs">
      <IconButton aria-label={previous} disabled={number === 1} onClick={() => onTurn(number - 1)}>
        <IconChevronLeft size={18} />
      </IconButton>
      <Text size="sm" aria-live="polite">
        {place}
      </Text>
      <IconButton aria-label={next} disabled={number === count} onClick={() => onTurn(number + 1)}>
        <IconChevronRight size={18} />
      </IconButton>
      <IconButton aria-label={first} onClick={() => onTurn(1)}>
        <IconReload size={18} />
      </IconButton>
    </Group>
  );
}
