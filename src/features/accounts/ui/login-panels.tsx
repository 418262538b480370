import { type ReactNode, useEffect, useRef, useState } from "react";
import { t } from "~/platform/macros";
import { OverlayPanel } from "~/ui/overlay";
import { DOORS, type Door, ForgotPasswordForm, RegistrationForm, SignInForm, SignInLinks } from "./door-forms";

/** Moves the focus along with the panel, whose predecessor held it. */
function Panel({
  heading,
  children,
}: {
  heading: { title: string; lead?: string } | undefined;
  children: ReactNode;
}): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => element.current?.querySelector<HTMLElement>("input:not([type=hidden]), select, a")?.focus(), []);
  return (
    <div ref={element}>
      <OverlayPanel {...heading}>{children}</OverlayPanel>
    </div>
  );
}

export default function LoginPanels({ forStudent }: { forStudent: boolean }): ReactNode {
  const [door, setDoor] = useState<Door>("/login");
  const frame = (content: ReactNode, confirmed: boolean): ReactNode => (
    <Panel key={String(confirmed)} heading={confirmed ? undefined : DOORS[door]}>
      {content}
    </Panel>
  );
  if (door === "/forgot-password") return <ForgotPasswordForm frame={frame} onSwitch={setDoor} />;
  if (door === "/register") return <RegistrationForm frame={frame} onSwitch={setDoor} />;
  return (
    <Panel heading={{ ...DOORS["/login"], title: forStudent ? t`Student Log In` : t`Client Log In` }}>
      <SignInForm />
      <SignInLinks onSwitch={setDoor} />
    </Panel>
  );
}
