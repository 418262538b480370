import { type ReactNode, useEffect } from "react";
import { msg, Trans, t } from "~/platform/macros";
import type { Role } from "~/platform/roles";
import { isStaff } from "~/platform/roles";
import { ownPath } from "~/platform/speech";
import { formatCountdown } from "~/platform/time";
import { worded } from "~/platform/words";
import { Button } from "~/ui/kit/button";
import { Text } from "~/ui/kit/text";
import { Overlay, OverlayPanel } from "~/ui/overlay";
import { SignInForm } from "./door-forms";
import { useIdleClock } from "./use-idle-clock";

const TITLES = worded({ timeout: msg`Session timeout due to inactivity`, signedOut: msg`You have been logged out` });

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
          <OverlayPanel
            title={TITLES[ended]}
            lead={t`Log in again to carry on. Anything you typed is still on the page.`}
          >
            <SignInForm resume={{ email: user.email, isStaff: isStaff(user.role), onDone: stay }} />

            <Text size="sm" ta="center">
              <a href={ownPath("/")}>
                <Trans>Leave this page</Trans>
              </a>
            </Text>
          </OverlayPanel>
        </Overlay>
      </div>
    );
  }
  if (secondsLeft === undefined) return null;
  return (
    <div data-idle key="warning">
      <Overlay label={t`Are you still there?`}>
        <OverlayPanel
          title={t`Are you still there?`}
          lead={t`To keep your account safe, you will be logged out in ${formatCountdown(secondsLeft)}.`}
        >
          <Button size="md" onClick={stay}>
            <Trans>Stay logged in</Trans>
          </Button>
        </OverlayPanel>
      </Overlay>
    </div>
  );
}
