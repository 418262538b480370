import { msg } from "~/platform/macros";
import { worded } from "~/platform/words";

export const MAX_PEOPLE = 4;

export const MAX_CHAT_LENGTH = 2000;

export const BEAT_MS = 10_000;

/** WebSocket close codes after which connecting again would not help, with what to tell the person. */
export const FAREWELLS = worded({
  replaced: { code: 4001, message: msg`You have joined from another tab or device, so this one has left.` },
  full: { code: 4002, message: msg`The room is full. It takes ${MAX_PEOPLE} people.` },
  barred: { code: 4003, message: msg`This room is no longer open to you. Please load the page again.` },
  padFull: { code: 4004, message: msg`The code pad is full, and your last change was not kept. Please join again.` },
});

export type Farewell = keyof typeof FAREWELLS;

/** The names of the shared types in the pad's document. */
export const PAD = { code: "code", settings: "settings" } as const;
