import { getIceSettings } from "~/features/room/server/ice";
import { getNotes, saveNotes } from "~/features/room/server/notes";
import { getRoom, runPad, sendChat } from "~/features/room/server/room";

export const roomRouter = { room: { getRoom, getIceSettings, sendChat, runPad, getNotes, saveNotes } };
