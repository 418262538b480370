import { Button, Loader, Modal, Stack, Text, VisuallyHidden } from "@mantine/core";
import { useHotkeys } from "@mantine/hooks";
import { IconPhoneOff, IconScreenShare, IconScreenShareOff, IconSettings } from "@tabler/icons-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { Notice } from "~/ui/surfaces";
import { DeviceButtons, DeviceChoice, DeviceProblems } from "./device-controls";
import type { Devices } from "./devices";
import type { Meeting } from "./meeting";
import type { Fallback } from "./other-place";
import { OtherPlace } from "./other-place";
import classes from "./room.module.css";
import { OwnTile, Tile } from "./tile";

const spinner = (text: string): ReactNode => (
  <>
    <Loader size="sm" color="gray" aria-hidden /> {text}
  </>
);

const STATUS: Partial<Record<RTCPeerConnectionState, ReactNode>> = {
  new: spinner("Connecting…"),
  connecting: spinner("Connecting…"),
  disconnected: spinner("Reconnecting…"),
  failed: "The call cannot get through. The chat and code pad still work.",
};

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
  useEffect(() => toolbar.current?.querySelector("button")?.focus({ preventScroll: true }), []);
  // Also from the chat, the notes and the code pad.
  useHotkeys([["mod+D", () => devices.toggle("microphone")]], [], true);
  const { screen } = devices.state;
  const ShareIcon = screen ? IconScreenShareOff : IconScreenShare;
  return (
    <>
      {meeting.line === "down" && <Notice tone="warm">The connection to the room is down. Reconnecting…</Notice>}
      <OtherPlace meeting={meeting} {...fallback} />{" "}
      {screen && <Notice tone="good">You are currently sharing your screen!</Notice>}
      <DeviceProblems devices={devices} />
      <section className={classes.stage} aria-label="Call">
        <div className={classes.tiles}>
          {meeting.others.map(({ peerId, peer, ...person }) => (
            <Tile key={peerId} {...person} stream={peer.stream} status={STATUS[peer.state]} />
          ))}
          {meeting.others.length === 0 && (
            <div className={classes.tile}>
              <p role="status">{meeting.line === "open" ? "You are the only one here so far." : STATUS.connecting}</p>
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
            {screen ? "Stop sharing" : "Share screen"}
          </Button>
          <Button
            variant="default"
            leftSection={<IconSettings size={18} aria-hidden />}
            onClick={() => setChoosing(true)}
          >
            Devices
          </Button>
          <Button color="red" leftSection={<IconPhoneOff size={18} aria-hidden />} onClick={onLeave}>
            Leave
          </Button>
        </div>
      </section>
      <Text size="xs" c="dimmed" visibleFrom="sm">
        Ctrl+D, or ⌘D on a Mac, mutes and unmutes you.
      </Text>
      <VisuallyHidden aria-live="polite">
        {meeting.others.length > 0 && `In the call: ${meeting.others.map((other) => other.name).join(", ")}.`}
      </VisuallyHidden>
      <Modal opened={choosing} onClose={() => setChoosing(false)} title="Devices" size="32rem">
        <Stack>
          <DeviceChoice devices={devices} />
        </Stack>
      </Modal>
    </>
  );
}
