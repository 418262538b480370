import { randomUUID } from "node:crypto";
import { eq } from "drizzle-orm";
import type { WebSocket } from "ws";
import { loadActor } from "~/features/accounts/server/actor";
import { BEAT_MS, FAREWELLS, type Farewell } from "~/features/room/labels";
import { type ClientMessage, clientMessage, type Presence, type ServerMessage } from "~/features/room/protocol";
import { byId } from "~/platform/fields";
import { type Scope, type Services, scopeOf } from "~/platform/server/context";
import { describeProblem } from "~/platform/server/errors";
import type { Entrant } from "./access";
import { enterCompanyRoom, enterSchoolRoom } from "./access";
import { announce } from "./bus";
import { changePad, padState } from "./pad";
import { holdsSeat, keepSeat, leaveSeat, takeSeat } from "./seats";
import { chatLines } from "./tables";

/** Far more than typing and a call's set-up need. */
const MAX_MESSAGES_PER_BEAT = 1000;

const POLICY_VIOLATION = 1008;

const TRY_AGAIN = 1013;

/** What a browser showed when it connected. */
export interface Pass {
  cookies: string;
  door: "interviews" | "appointments";
  key: string;
}

/** The caller, if they may be in the room now. Being there keeps their session alive. */
export async function admit(scope: Scope, { cookies, door, key }: Pass): Promise<Entrant | undefined> {
  const { actor, noteActivity } = await loadActor(scope, cookies);
  try {
    const { id } = byId.safeParse({ id: key }).data ?? {};
    const entrant =
      door === "appointments"
        ? await enterSchoolRoom({ ...scope, actor }, key)
        : actor && id && (await enterCompanyRoom({ ...scope, actor }, id));
    if (entrant) await noteActivity();
    return entrant || undefined;
  } catch (error) {
    if ([404, 410].includes(describeProblem(error).status)) return undefined;
    throw error;
  }
}

/** One browser in one room. Everything that it sends or is sent is dealt with in order. */
export class Connection {
  readonly interviewId: string;
  readonly peerId: string = randomUUID();
  readonly #services: Services;
  readonly #socket: WebSocket;
  #work: Promise<unknown> = Promise.resolve();
  #answered = true;
  #received = 0;

  constructor(services: Services, socket: WebSocket, interviewId: string) {
    this.#services = services;
    this.#socket = socket;
    this.interviewId = interviewId;
  }

  /** Call it once announcements reach this connection, so that none falls between them and the welcome. */
  start(entrant: Entrant, pass: Pass): void {
    const socket = this.#socket;
    const timer = setInterval(() => this.#beat(pass), BEAT_MS);
    socket.once("close", () => clearInterval(timer));
    socket.on("pong", () => {
      this.#answered = true;
    });
    socket.on("message", (data) => {
      if (++this.#received > MAX_MESSAGES_PER_BEAT) socket.terminate();
      else this.#next((scope) => this.#receive(scope, String(data)));
    });
    this.#next(async (scope) => {
      if (!(await takeSeat(scope, this.peerId, entrant))) return this.#dismiss("full");
      const pad = Buffer.from(await padState(scope, this.interviewId)).toString("base64");
      const { id, author, text, position } = chatLines;
      const chat = await scope.db
        .select({ id, author, text })
        .from(chatLines)
        .where(eq(chatLines.interviewId, this.interviewId))
        .orderBy(position);
      this.#send({ type: "welcome", peerId: this.peerId, pad, chat });
    });
  }

  deliver(message: ServerMessage): void {
    this.#next(async () => this.#send(message));
  }

  showPeople(people: Presence[]): void {
    this.#next(async (scope) => {
      if (people.some(({ peerId }) => peerId === this.peerId)) this.#send({ type: "people", people });
      else if (!(await holdsSeat(scope, this))) this.#dismiss("replaced");
    });
  }

  /** The browser connects again by itself. */
  interrupt(): void {
    this.#socket.close(TRY_AGAIN);
  }

  /** Finishes what was received. A server that is stopping keeps the seat, so that the call goes on meanwhile. */
  finish({ freeSeat }: { freeSeat: boolean }): Promise<unknown> {
    if (freeSeat) this.#next((scope) => leaveSeat(scope, this));
    return this.#work;
  }

  #next(step: (scope: Scope) => Promise<unknown>): void {
    this.#work = this.#work
      .then(() => step(scopeOf(this.#services)))
      .catch((error: unknown) => {
        this.#services.log.warn({ error }, "room connection failed");
        this.interrupt();
      });
  }

  #send(message: ServerMessage): void {
    this.#socket.send(JSON.stringify(message));
  }

  #dismiss(why: Farewell): void {
    this.#socket.close(FAREWELLS[why].code);
  }

  /** Also the moment at which a logout, a cancellation or a change of people takes effect. */
  #beat(pass: Pass): void {
    if (!this.#answered) {
      this.#socket.terminate();
      return;
    }
    this.#answered = false;
    this.#received = 0;
    this.#socket.ping();
    this.#next(async (scope) => {
      if ((await admit(scope, pass))?.interviewId !== this.interviewId) return this.#dismiss("barred");
      await keepSeat(scope, this);
    });
  }

  async #receive(scope: Scope, text: string): Promise<void> {
    let message: ClientMessage;
    try {
      message = clientMessage.parse(JSON.parse(text));
    } catch {
      return this.#socket.close(POLICY_VIOLATION);
    }
    const { interviewId, peerId } = this;
    if (!(await holdsSeat(scope, this))) return;
    if (message.type === "media") await keepSeat(scope, this, message.media);
    else if (message.type === "cursor") await announce(scope, { interviewId, except: peerId, message });
    else if (message.type === "signal") {
      await announce(scope, {
        interviewId,
        to: message.to,
        message: { type: "signal", from: peerId, signal: message.signal },
      });
    } else if (!(await changePad(scope, this, message.update))) this.#dismiss("padFull");
  }
}
