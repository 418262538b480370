import type { ReactNode } from "react";
import { saysOnlyRemote, WORKPLACES } from "~/features/talent/labels";
import type { Requirement } from "~/features/talent/schemas";
import { Text } from "~/ui/kit/text";

/** Where a job is, with what its place was taken to mean. */
export function JobPlace({ location, place, workplace }: Requirement): ReactNode {
  const understood = place?.startsWith(`${location}, `) ? place.slice(location.length + 2) : place;
  const meant = workplace === "remote" ? null : (understood ?? "Place not recognized. Try a town and its state.");
  return (
    <>
      {location}
      {!saysOnlyRemote(location) && (
        <Text component="span" display="block" size="xs" c="dimmed" fw={400} miw={130}>
          {[WORKPLACES[workplace], meant].filter(Boolean).join(" · ")}
        </Text>
      )}
    </>
  );
}
