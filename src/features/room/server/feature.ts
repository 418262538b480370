import type { Feature } from "~/platform/server/feature";
import { getIceSettings } from "./ice";
import { getNotes, saveNotes } from "./notes";
import { getRoom, giveLink, runPad, sendChat } from "./room";
import { getSchoolIceSettings, getSchoolRoom, giveSchoolLink, runSchoolPad, sendSchoolChat } from "./school-room";
import { ROOM_RULES } from "./table-rules";

export const roomFeature = {
  procedures: {
    room: { getRoom, getIceSettings, sendChat, giveLink, runPad, getNotes, saveNotes },
    schoolRoom: { getSchoolRoom, getSchoolIceSettings, sendSchoolChat, runSchoolPad, giveSchoolLink },
  },
  tables: ROOM_RULES,
} satisfies Feature;
