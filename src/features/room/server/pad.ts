import { eq } from "drizzle-orm";
import * as Y from "yjs";
import { PAD } from "~/features/room/labels";
import { languageOf } from "~/features/room/pad-language";
import type { Room } from "~/features/room/schemas";
import { inTransaction, type Scope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { announce } from "./bus";
import type { Seat } from "./seats";
import { codePads } from "./tables";

/** Several times the limit on the code, because the document also remembers what was deleted. */
export const MAX_PAD_BYTES = 512 * 1024;

const EMPTY = Y.encodeStateAsUpdate(new Y.Doc());

function documentOf(...updates: Uint8Array[]): Y.Doc {
  const document = new Y.Doc();
  for (const update of updates) Y.applyUpdate(document, update);
  return document;
}

export async function padState({ db }: Scope, interviewId: string): Promise<Uint8Array> {
  const [pad] = await db.select().from(codePads).where(eq(codePads.interviewId, interviewId));
  return pad?.state ?? EMPTY;
}

export async function readPad(scope: Scope, interviewId: string): Promise<Room["pad"]> {
  const document = documentOf(await padState(scope, interviewId));
  return {
    language: languageOf(document.getMap(PAD.settings).get("language")),
    code: document.getText(PAD.code).toString(),
  };
}

/** Stored before anybody else sees it. False when the pad would grow past its limit. */
export function changePad(outer: Scope, { interviewId, peerId }: Seat, update: string): Promise<boolean> {
  return inTransaction(outer, async (scope) => {
    const { db } = scope;
    const own = eq(codePads.interviewId, interviewId);
    await db.insert(codePads).values({ interviewId, state: EMPTY }).onConflictDoNothing();
    const stored = onlyRow(await db.select().from(codePads).where(own).for("no key update"));
    const state = Y.encodeStateAsUpdate(documentOf(stored.state, Buffer.from(update, "base64")));
    if (state.length > MAX_PAD_BYTES) return false;
    await db.update(codePads).set({ state }).where(own);
    await announce(scope, { interviewId, except: peerId, message: { type: "pad", update } });
    return true;
  });
}
