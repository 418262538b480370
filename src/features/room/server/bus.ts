import { randomUUID } from "node:crypto";
import { sql } from "drizzle-orm";
import pg from "pg";
import type { ServerMessage } from "~/features/room/protocol";
import type { Scope } from "~/platform/server/context";
import { CLIENT_NAME } from "~/platform/server/database/connection";

const CHANNEL = "foothold_rooms";

/** A notification holds under 8,000 bytes, and some session descriptions are longer. */
const PART_LENGTH = 7000;

export interface Announcement {
  interviewId: string;
  /** Without one, the room's seats have changed. */
  message?: ServerMessage;
  to?: string;
  except?: string;
}

/** Reaches every server process when the transaction commits. Its parts arrive together and in order. */
export async function announce({ db }: Scope, announcement: Announcement): Promise<void> {
  const text = Buffer.from(JSON.stringify(announcement)).toString("base64");
  const count = Math.ceil(text.length / PART_LENGTH);
  // PostgreSQL drops a notification that repeats another of its transaction, hence the random part.
  const tag = randomUUID();
  const parts = Array.from(
    { length: count },
    (_, index) => `${count - index - 1} ${tag} ${text.slice(index * PART_LENGTH, (index + 1) * PART_LENGTH)}`,
  );
  await db.execute(sql`select pg_notify(${CHANNEL}, part) from unnest(${sql.param(parts)}::text[]) part`);
}

export interface Subscription {
  close(): Promise<void>;
}

/** `onLost` is called if the connection ends, after which announcements are missed. */
export async function subscribe(
  databaseUrl: string,
  hear: (announcement: Announcement) => void,
  onLost: () => void,
): Promise<Subscription> {
  const client = new pg.Client({ connectionString: databaseUrl, application_name: CLIENT_NAME, keepAlive: true });
  let gathered = "";
  client.on("error", () => {});
  client.on("notification", ({ payload = "" }) => {
    const [remaining, , part] = payload.split(" ");
    gathered += part;
    if (remaining !== "0") return;
    const text = Buffer.from(gathered, "base64").toString();
    gathered = "";
    hear(JSON.parse(text));
  });
  await client.connect();
  client.once("end", onLost);
  await client.query(`listen ${CHANNEL}`);
  return { close: () => client.end() };
}
