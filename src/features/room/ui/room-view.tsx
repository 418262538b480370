import { IconVideo } from "@tabler/icons-react";
import { lazy, type ReactNode, Suspense, useEffect, useState } from "react";
import type { MediaState, Room } from "~/features/room/schemas";
import { Trans, t } from "~/platform/macros";
import { CodeEditor } from "~/ui/code/code-editor";
import { Button } from "~/ui/kit/button";
import { Group } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { Notice } from "~/ui/notice";
import { Columns, Panel } from "~/ui/surfaces";
import type { Live } from "./live";
import { takeStay } from "./stay";

const Call = lazy(() => import("./call"));

const LivePart = lazy(() => import("./live"));

function Door({
  meetingUrl,
  room,
  onOpen,
}: Pick<RoomViewProps, "meetingUrl" | "room"> & { onOpen(): void }): ReactNode {
  const here = room.present.length > 0 && t`In the room now: ${room.present.join(", ")}.`;
  return (
    <Panel title={t`Interview room`}>
      <Text c="dimmed">
        {meetingUrl
          ? t`This interview takes place at a link of its own. The room here adds a shared code pad.`
          : t`The call runs in your browser, with a shared code pad and a chat. Come in at any time to try your camera and microphone.`}{" "}
        {here}
      </Text>
      <Group gap="xs">
        {meetingUrl && (
          <Button component="a" href={meetingUrl} target="_blank" rel="noreferrer" size="md">
            <Trans>Open the meeting link</Trans>
          </Button>
        )}
        <Button
          size="md"
          variant={meetingUrl ? "default" : "filled"}
          leftSection={<IconVideo size={18} aria-hidden />}
          onClick={onOpen}
        >
          <Trans>Join Meeting</Trans>
        </Button>
      </Group>
    </Panel>
  );
}

interface RoomViewProps {
  roomPath: string;
  meetingUrl: string | null;
  room: Room;
  name: string;
  onLeave(): void;
  // These three stay mounted through joining and leaving.
  notes?: ReactNode;
  /** Who the other side is. */
  side: ReactNode;
  children?: ReactNode;
}

export function RoomView({
  roomPath,
  meetingUrl,
  room,
  name,
  onLeave,
  notes,
  side,
  children,
}: RoomViewProps): ReactNode {
  const [call, setCall] = useState<{ resume?: MediaState }>();
  const [live, setLive] = useState<Live>();
  const [farewell, setFarewell] = useState<string>();
  useEffect(() => {
    const resume = takeStay(roomPath);
    if (resume) setCall({ resume });
  }, [roomPath]);

  function end(message?: string): void {
    setCall(undefined);
    setLive(undefined);
    setFarewell(message);
  }
  function leave(): void {
    end();
    onLeave();
  }

  return (
    <>
      <Suspense>
        {call && (
          <Call
            roomPath={roomPath}
            name={name}
            present={room.present}
            resume={call.resume}
            onJoined={setLive}
            onEnd={end}
          />
        )}
        {live && (
          <LivePart
            {...live}
            part="stage"
            name={name}
            fallback={{ meetingUrl, mayGiveLink: room.mayGiveLink }}
            onLeave={leave}
          />
        )}
      </Suspense>
      {farewell && !call && <Notice tone="warm">{farewell}</Notice>}
      <Columns
        side={
          <>
            {notes}
            <Suspense>{live && <LivePart {...live} part="chat" />}</Suspense>
            {side}
          </>
        }
      >
        {!live && room.mayJoin && <Door meetingUrl={meetingUrl} room={room} onOpen={() => setCall({})} />}
        <Suspense>{live && <LivePart {...live} part="pad" />}</Suspense>
        {!live && room.pad.code && (
          <Panel title={t`Code pad`}>
            <CodeEditor label={t`Code from the interview`} {...room.pad} />
          </Panel>
        )}
        {children}
      </Columns>
    </>
  );
}
