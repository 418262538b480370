import { Button, Text } from "@mantine/core";
import { type ReactNode, useEffect } from "react";
import type { Role } from "~/platform/roles";
import { isStaff } from "~/platform/roles";
import { formatCountdown } from "~/platform/time";
import { Overlay, OverlayPanel } from "~/ui/overlay";
import { SignInForm } from "./door-forms";
import { useIdleClock } from "./use-idle-clock";

const TITLES = { timeout: "Session timeout due to inactivity", signedOut: "You have been logged out" };

/** Covers the page instead of leaving it, so that the same person finds everything that they typed. */
export function IdleWatch({ user }: { user: { id: string; email: string; role: Role } }): ReactNode {
  const { secondsLeft, ended, stay } = useIdleClock(user.id);

  // Escape would also reach a dialog underneath, and close it with its text.
  useEffect(() => {
    function shield(event: KeyboardEvent): void {
      if (event.key === "Escape" && document.querySelector("[data-idle] dialog")) event.stopImmediatePropagation();
    }
    addEventListener("keydown", shield, true);
    return () => removeEventListener("keydown", shield, true);
  }, []);

  if (ended) {
    return (
      <div data-idle key="ended">
        <Overlay label={TITLES[ended]} look="opaque">
          <OverlayPanel title={TITLES[ended]} lead="Log in again to carry on. Anything you typed is still on the page.">
            <SignInForm resume={{ email: user.email, isStaff: isStaff(user.role), onDone: stay }} />

            <Text size="sm" ta="center">
              <a href="/">Leave this page</a>
            </Text>
          </OverlayPanel>
        </Overlay>
      </div>
    );
  }
  if (secondsLeft === undefined) return null;
  return (
    <div data-idle key="warning">
      <Overlay label="Are you still there?">
        <OverlayPanel
          title="Are you still there?"
          lead={`To keep your account safe, you will be logged out in ${formatCountdown(secondsLeft)}.`}
        >
          <Button size="md" onClick={stay}>
            Stay logged in
          </Button>
        </OverlayPanel>
      </Overlay>
    </div>
  );
}
