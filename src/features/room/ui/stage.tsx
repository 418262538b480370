import { useHotkeys } from "@mantine/hooks";
import { IconPhoneOff, IconScreenShare, IconScreenShareOff, IconSettings } from "@tabler/icons-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { Trans, t } from "~/platform/macros";
import { focusWasLost } from "~/ui/keep-focus";
import { Button } from "~/ui/kit/button";
import { Stack } from "~/ui/kit/layout";
import { Modal } from "~/ui/kit/modal";
import { Loader } from "~/ui/kit/progress";
import { Text, VisuallyHidden } from "~/ui/kit/text";
import { Notice } from "~/ui/notice";
import { DeviceButtons, DeviceChoice, DeviceProblems } from "./device-controls";
import type { Devices } from "./devices";
import type { Meeting } from "./meeting";
import type { Fallback } from "./other-place";
import { OtherPlace } from "./other-place";
import classes from "./room.module.css";
import { OwnTile, Tile } from "./tile";

const spinner = (text: string): ReactNode => (
  <>
    <Loader aria-hidden /> {text}
  </>
);

function statusOf(state: RTCPeerConnectionState): ReactNode {
  if (state === "new" || state === "connecting") return spinner(t`Connecting…`);
  if (state === "disconnected") return spinner(t`Reconnecting…`);
  return state === "failed" ? t`The call cannot get through. The chat and code pad still work.` : undefined;
}

interface StageProps {
  name: string;
  meeting: Meeting;
  devices: Devices;
  fallback: Fallback;
  onLeave(): void;
}

export function Stage({ name, meeting, devices, fallback, onLeave }: StageProps): ReactNode {
  const [choosing, setChoosing] = useState(false);
  const toolbar = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // It loads a moment after Join, when somebody may be typing their notes already.
    if (focusWasLost()) toolbar.current?.querySelector("button")?.focus({ preventScroll: true });
  }, []);
  // Also from the chat, the notes and the code pad.
  useHotkeys([["mod+D", () => devices.toggle("microphone")]], [], true);
  const { screen } = devices.state;
  const ShareIcon = screen ? IconScreenShareOff : IconScreenShare;
  return (
    <>
      {meeting.line === "down" && (
        <Notice tone="warm">
          <Trans>The connection to the room is down. Reconnecting…</Trans>
        </Notice>
      )}
      <OtherPlace meeting={meeting} {...fallback} />{" "}
      {screen && (
        <Notice tone="good">
          <Trans>You are currently sharing your screen!</Trans>
        </Notice>
      )}
      <DeviceProblems devices={devices} />
      <section className={classes.stage} aria-label={t`Call`}>
        <div className={classes.tiles}>
          {meeting.others.map(({ peerId, peer, ...person }) => (
            <Tile key={peerId} {...person} stream={peer.stream} status={statusOf(peer.state)} />
          ))}
          {meeting.others.length === 0 && (
            <div className={classes.tile}>
              <p role="status">
                {meeting.line === "open" ? t`You are the only one here so far.` : statusOf("connecting")}
              </p>
            </div>
          )}
          <OwnTile name={name} devices={devices} />
        </div>
        <div ref={toolbar} className={classes.toolbar}>
          <DeviceButtons devices={devices} />
          <Button
            variant="default"
            leftSection={<ShareIcon size={18} aria-hidden />}
            onClick={() => devices.toggle("screen")}
          >
            {screen ? t`Stop sharing` : t`Share screen`}
          </Button>
          <Button
            variant="default"
            leftSection={<IconSettings size={18} aria-hidden />}
            onClick={() => setChoosing(true)}
          >
            <Trans>Devices</Trans>
          </Button>
          <Button color="red" leftSection={<IconPhoneOff size={18} aria-hidden />} onClick={onLeave}>
            <Trans>Leave</Trans>
          </Button>
        </div>
      </section>
      <Text size="xs" c="dimmed" visibleFrom="sm">
        <Trans>Ctrl+D, or ⌘D on a Mac, mutes and unmutes you.</Trans>
      </Text>
      <VisuallyHidden aria-live="polite">
        {meeting.others.length > 0 && t`In the call: ${meeting.others.map((other) => other.name).join(", ")}.`}
      </VisuallyHidden>
      <Modal opened={choosing} onClose={() => setChoosing(false)} title={t`Devices`} width="32rem">
        <Stack>
          <DeviceChoice devices={devices} />
        </Stack>
      </Modal>
    </>
  );
}
