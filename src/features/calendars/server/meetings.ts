import type { Scope } from "~/platform/server/context";
import { ask } from "~/platform/server/events";
import { speaking } from "~/platform/server/language/speaking";
import { speechFor } from "~/platform/server/mail/outbox";
import type { CalendarEvent } from "./remote";

/** Something that the school's own scheduling has a user attend. */
export interface Meeting {
  id: string;
  /** Undefined until there is a time. Its id begins with the meeting's. */
  event: CalendarEvent | undefined;
  /** False once it is off. A feed then shows it as canceled, and a connected calendar loses it. */
  standing: boolean;
}

declare module "~/platform/server/events" {
  interface Questions {
    meetings(of: { userId: string; since?: Date | undefined }): Meeting[];
  }
}

export async function readMeetings(scope: Scope, userId: string, since?: Date): Promise<Meeting[]> {
  const speech = await speechFor(scope, { to: "", userId });
  return (await speaking(speech, () => ask(scope, "meetings", { userId, since }))).flat();
}
