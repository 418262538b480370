import { randomUUID } from "node:crypto";
import { outline } from "~/platform/rich-text";
import { OTHER_EMPLOYERS, type Row } from "./cast";
import { interview } from "./path-rows";

const id = interview.interviewId;

const attendees = (more = {}): Row => ({
  allowed: ["employer", "hr", "student"],
  hidden: [...OTHER_EMPLOYERS, "otherHr", "otherStudent"],
  input: () => ({ id, ...more }),
});

const company = (more = {}): Row => ({
  allowed: ["employer", "hr"],
  hidden: [...OTHER_EMPLOYERS, "otherHr"],
  input: () => ({ id, ...more }),
});

export const ROOM_ROWS: Record<string, Row> = {
  "room.getRoom": attendees(),
  "room.getIceSettings": attendees(),
  "room.sendChat": attendees({ lineId: randomUUID(), text: "Hello" }),
  "room.runPad": attendees({ language: "javascript", code: "1" }),
  "room.giveLink": company({ meetingUrl: "https://meet.example.org/abc" }),
  "room.getNotes": company(),
  "room.saveNotes": company({ body: outline("Sharp."), revision: 0 }),
};
