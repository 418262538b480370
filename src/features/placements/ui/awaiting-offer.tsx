import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Handover } from "~/features/placements/schemas";
import { Instant } from "~/ui/instant";
import { Button } from "~/ui/kit/button";
import { Group } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { Person } from "~/ui/person";
import { Panel } from "~/ui/surfaces";

export function AwaitingOffer({ handovers }: { handovers: Handover[] }): ReactNode {
  if (handovers.length === 0) return null;
  return (
    <Panel title="Accepted, and waiting for an offer">
      {handovers.map(({ id, name, role, handedTo, acceptedAt }) => (
        <Group key={id} justify="space-between" gap="xs">
          <Person
            name={name}
            detail={
              <Text span inherit>
                {role} · with {handedTo} since <Instant value={acceptedAt} as="date" />
              </Text>
            }
          />
          <Button component={Link} to={`/offers/new/${id}`} aria-label={`Make an offer: ${name}`}>
            Make an offer
          </Button>
        </Group>
      ))}
    </Panel>
  );
}
