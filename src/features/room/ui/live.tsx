import type { ReactNode } from "react";
import { useStore } from "~/ui/store";
import { Chat } from "./chat";
import type { Devices } from "./devices";
import type { Meeting } from "./meeting";
import type { Fallback } from "./other-place";
import { PadPanel } from "./pad-panel";
import { Stage } from "./stage";

export interface Live {
  meeting: Meeting;
  devices: Devices;
}

type LivePartProps = Live &
  ({ part: "stage"; name: string; fallback: Fallback; onLeave(): void } | { part: "pad" | "chat" });

/** The parts of the page that need the meeting. They are fetched together, when somebody joins. */
export default function LivePart(props: LivePartProps): ReactNode {
  useStore(props.meeting);
  useStore(props.devices);
  if (props.part === "stage") return <Stage {...props} />;
  return props.part === "pad" ? <PadPanel meeting={props.meeting} /> : <Chat meeting={props.meeting} />;
}
