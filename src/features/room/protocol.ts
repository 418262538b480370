import * as z from "zod";
import type { Execution } from "~/platform/code";
import { type MediaState, media } from "./schemas";

// What goes over a room's WebSocket, as JSON. Binary parts are base64.

const signal = z.union([
  z.object({ description: z.object({ type: z.enum(["offer", "answer"]), sdp: z.string().max(100_000) }) }),
  z.object({
    candidate: z.object({
      candidate: z.string().max(1000),
      sdpMid: z.string().max(40).nullable(),
      sdpMLineIndex: z.int().nullable(),
    }),
  }),
]);

export type Signal = z.output<typeof signal>;

export const clientMessage = z.discriminatedUnion("type", [
  z.object({ type: z.literal("media"), media }),
  z.object({ type: z.literal("signal"), to: z.uuid(), signal }),
  z.object({ type: z.literal("pad"), update: z.base64() }),
  z.object({ type: z.literal("cursor"), update: z.base64().max(4000) }),
]);

export type ClientMessage = z.output<typeof clientMessage>;

/** One person in the room. They get a new `peerId` each time that they connect. */
export interface Presence {
  peerId: string;
  userId: string;
  name: string;
  media: MediaState;
}

export interface ChatLine {
  id: string;
  author: string;
  text: string;
}

export interface Run extends Execution {
  by: string;
}

export type ServerMessage =
  | { type: "welcome"; peerId: string; pad: string; chat: ChatLine[] }
  | { type: "people"; people: Presence[] }
  | { type: "signal"; from: string; signal: Signal }
  | { type: "pad" | "cursor"; update: string }
  | { type: "chat"; line: ChatLine }
  | { type: "run"; run: Run }
  | { type: "link"; url: string };
