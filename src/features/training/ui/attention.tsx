import { Group } from "@mantine/core";
import type { ReactNode } from "react";
import { recordPath } from "~/features/candidates/paths";
import type { TrainingAttention } from "~/features/training/roster-schemas";
import { PageLink } from "~/ui/rights";
import { Panel, Tag } from "~/ui/surfaces";

export function AttentionPanel({
  attention: { behind, toClose, refunds },
}: {
  attention: TrainingAttention;
}): ReactNode {
  const rows = [
    ...refunds.map(({ id, name }) => ({ name, to: recordPath(id), what: "Withdrew: decide on a refund" })),
    ...toClose.map(({ id, name }) => ({ name, to: `/cohorts/${id}`, what: "Over: graduate its students" })),
    ...behind.map(({ id, name, students }) => ({
      name,
      to: `/cohorts/${id}?behind=on`,
      what: `${students} falling behind`,
    })),
  ];
  if (rows.length === 0) return null;
  return (
    <Panel title="In training">
      {rows.map(({ name, to, what }) => (
        <Group key={to} justify="space-between" gap="0.3rem 1rem">
          <PageLink to={to}>{name}</PageLink>
          <Tag tone="warm">{what}</Tag>
        </Group>
      ))}
    </Panel>
  );
}
