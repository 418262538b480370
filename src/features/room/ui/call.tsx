import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import type { MediaState } from "~/features/room/schemas";
import { Trans, t } from "~/platform/macros";
import { Button } from "~/ui/kit/button";
import { Stack } from "~/ui/kit/layout";
import { Modal } from "~/ui/kit/modal";
import { Text } from "~/ui/kit/text";
import { useStore } from "~/ui/store";
import { DeviceButtons, DeviceChoice, DeviceProblems } from "./device-controls";
import { Devices } from "./devices";
import { Meeting } from "./meeting";
import classes from "./room.module.css";
import { rememberStay } from "./stay";
import { OwnTile } from "./tile";

export interface CallProps {
  roomPath: string;
  name: string;
  present: string[];
  /** Set after a reload: how they were in the room, which they rejoin at once. */
  resume: MediaState | undefined;
  onJoined(live: { meeting: Meeting; devices: Devices }): void;
  /** The dialog was closed, or the server sent them away with this message. */
  onEnd(message?: string): void;
}

/** The Join Meeting dialog. It holds the devices and the meeting for as long as it is mounted. */
export default function Call({ roomPath, name, present, resume, onJoined, onEnd }: CallProps): ReactNode {
  const [devices] = useState(() => new Devices());
  const [joined, setJoined] = useState(Boolean(resume));
  useStore(devices);

  const startDevices = useEffectEvent(async () => {
    for (const kind of ["microphone", "camera"] as const) if (resume?.[kind] ?? true) void devices.start(kind);
  });
  useEffect(() => {
    void startDevices();
    return () => devices.release();
  }, [devices]);

  const join = useEffectEvent(() => {
    const meeting = new Meeting(roomPath, name, devices, onEnd);
    onJoined({ meeting, devices });
    return meeting;
  });
  useEffect(() => {
    if (!joined) return;
    const meeting = join();
    const remember = (): void => rememberStay(roomPath, devices.state);
    addEventListener("pagehide", remember);
    return () => {
      removeEventListener("pagehide", remember);
      meeting.leave();
    };
  }, [joined, roomPath, devices]);

  return (
    <Modal opened={!joined} onClose={() => onEnd()} title={t`Join Meeting`} width="32rem">
      <Stack gap="sm">
        <OwnTile name={name} devices={devices} />
        <div className={classes.toolbar}>
          <DeviceButtons devices={devices} />
        </div>
        <DeviceProblems devices={devices} />
        <DeviceChoice devices={devices} />
        {present.length > 0 && (
          <Text size="sm">
            <Trans>Already here: {present.join(", ")}</Trans>
          </Text>
        )}
        <Button size="md" onClick={() => setJoined(true)} data-autofocus>
          <Trans>Join</Trans>
        </Button>
      </Stack>
    </Modal>
  );
}
