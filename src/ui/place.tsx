import type { ReactNode } from "react";
import { t } from "~/platform/macros";
import { Text } from "./kit/text";

/** A place as it was typed, and under it what that was taken to mean. */
export function PlaceAsRead({ location, place }: { location: string; place: string | null }): ReactNode {
  return (
    <>
      {location}
      {place !== location && (
        <Text component="span" display="block" size="xs" c="dimmed" fw={400}>
          {place ?? t`Not recognized, so distances are unknown. Try a town and its state.`}
        </Text>
      )}
    </>
  );
}
