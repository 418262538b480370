import { BEAT_MS, FAREWELLS } from "~/features/room/labels";
import type { ClientMessage, ServerMessage } from "~/features/room/protocol";

const RETRY_MS = { first: 400, most: 4000 };

/** The server speaks at every beat, so a longer silence is a dead line that the browser has not noticed. */
const SILENCE_MS = 2.5 * BEAT_MS;

interface SocketEvents {
  /** Before each attempt. A message ends the attempts. */
  prepare(): Promise<string | undefined>;
  onMessage(message: ServerMessage): void;
  onDown(): void;
  onFarewell(message: string): void;
}

/** A WebSocket that connects again by itself until it is closed or sent away. */
export class RoomSocket {
  readonly #url: string;
  readonly #events: SocketEvents;
  #socket: WebSocket | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #wait = RETRY_MS.first;
  #closed = false;

  constructor(roomPath: string, events: SocketEvents) {
    this.#url = `${location.origin.replace(/^http/, "ws")}/api/v1/${roomPath}/room/socket`;
    this.#events = events;
    void this.#connect();
  }

  send(message: ClientMessage): void {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  close(): void {
    this.#closed = true;
    this.#hangUp();
  }

  async #connect(): Promise<void> {
    const refusal = await this.#events.prepare().catch(() => null);
    if (this.#closed) return;
    if (refusal) return this.#events.onFarewell(refusal);
    if (refusal === null) return this.#retry();
    const socket = new WebSocket(this.#url);
    this.#socket = socket;
    this.#expectWord();
    socket.onmessage = ({ data }) => {
      this.#wait = RETRY_MS.first;
      this.#expectWord();
      this.#events.onMessage(JSON.parse(data));
    };
    socket.onclose = ({ code }) => {
      const farewell = Object.values(FAREWELLS).find((known) => known.code === code);
      if (farewell) this.#events.onFarewell(farewell.message);
      else this.#retry();
    };
  }

  #expectWord(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#retry(), SILENCE_MS);
  }

  #hangUp(): void {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onmessage: null, onclose: null }).close();
    this.#socket = undefined;
  }

  #retry(): void {
    this.#hangUp();
    this.#events.onDown();
    this.#timer = setTimeout(() => this.#connect(), this.#wait);
    this.#wait = Math.min(2 * this.#wait, RETRY_MS.most);
  }
}
