import { IconUsers } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { ENROLMENT_STATUSES } from "~/features/training/labels";
import { optionsOf } from "~/ui/forms/fields";
import { Text } from "~/ui/kit/text";
import type { Filter } from "~/ui/lists/filters";
import { filterOf } from "~/ui/lists/filters";
import { EmptyState } from "~/ui/surfaces";
import { Tag } from "~/ui/tag";

export const ROSTER_FILTERS: Filter[] = [
  filterOf("status", "Enrollment", "Any status", ENROLMENT_STATUSES),
  filterOf("behind", "Progress", "Any progress", { on: "Falling behind" }),
  { name: "sort", label: "Order", options: optionsOf({ name: "By last name", grade: "By grade" }) },
];

export function EmptyRoster({ children }: { children?: ReactNode }): ReactNode {
  return (
    <EmptyState icon={IconUsers} title="No students yet">
      {children ?? "They appear here as they are given a seat."}
    </EmptyState>
  );
}

export function Concerns({ concerns }: { concerns: string[] }): ReactNode {
  if (concerns.length === 0) return null;
  return (
    <div>
      <Tag tone="warm">Falling behind</Tag>
      <Text size="xs" c="dimmed" maw="16rem">
        {concerns.join(" · ")}
      </Text>
    </div>
  );
}
