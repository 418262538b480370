import type { SQL } from "drizzle-orm";
import { and, or, sql } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import { appointments } from "~/features/appointments/server/tables";
import { candidates, merges } from "~/features/candidates/server/tables";
import { interviews } from "~/features/interviews/server/tables";
import type { Scope } from "~/platform/server/context";
import type { Person } from "~/platform/server/person-rows";
import { through } from "~/platform/server/person-rows";
import type { TableRule } from "~/platform/server/table-rules";
import { partOf, rulesFor, shown } from "~/platform/server/table-rules";
import { readPad } from "./pad";
import * as tables from "./tables";
import { chatLines, codePads, rooms } from "./tables";

const inTheirRooms = (column: PgColumn, person: Person): SQL | undefined =>
  or(through(column, interviews)(person), through(column, appointments)(person));

/** A line keeps its writer's name, not their id. */
function ownChat(person: Person): SQL | undefined {
  const names = sql`select first || ' ' || last from ${candidates} where id = ${person.candidateId}
    union select name from ${merges} where candidate_id = ${person.candidateId}`;
  return and(inTheirRooms(chatLines.interviewId, person), sql`${chatLines.author} in (${names})`);
}

async function readPads(scope: Scope, person: Person): Promise<object[]> {
  const pads = await scope.db
    .select({ interviewId: codePads.interviewId })
    .from(codePads)
    .where(inTheirRooms(codePads.interviewId, person));
  const readable = [];
  for (const pad of pads) readable.push({ ...pad, ...(await readPad(scope, pad.interviewId)) });
  return readable;
}

export const ROOM_RULES: TableRule[] = rulesFor(tables, {
  chatLines: {
    ...partOf(rooms),
    download: {
      file: "interview-chat",
      rows: ownChat,
      columns: { ...shown("id", "interviewId", "author", "text", "sentAt"), position: "withheld" },
    },
  },
  codePads: { ...partOf(rooms), download: { file: "interview-code", read: readPads } },
  rooms: { ...partOf(interviews), download: { leftOutBecause: "repeats their interviews" } },
  interviewNotes: { ...partOf(interviews), download: { leftOutBecause: "an interviewer's own jottings" } },
  roomSeats: { ...partOf(rooms), download: { leftOutBecause: "repeats their interviews" } },
});
