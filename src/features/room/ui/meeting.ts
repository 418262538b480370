import { FAREWELLS } from "~/features/room/labels";
import type { ChatLine, Presence, Run, ServerMessage } from "~/features/room/protocol";
import type { IceSettings } from "~/features/room/schemas";
import { callApi } from "~/ui/call-api";
import { Store } from "~/ui/store";
import type { Devices } from "./devices";
import { Peer } from "./peer";
import { RoomSocket } from "./room-socket";
import { SharedPad } from "./shared-pad";

export type Participant = Presence & { peer: Peer };

/** One stay in a room. The server says who is there, and this keeps a call with each of them. */
export class Meeting extends Store {
  /** Where in the API its room is, such as `interviews/ID`. */
  readonly roomPath: string;
  readonly pad: SharedPad;
  line: "connecting" | "open" | "down" = "connecting";
  others: Participant[] = [];
  chat: ChatLine[] = [];
  run: Run | undefined;
  /** Where an interviewer has asked everybody to meet instead. */
  link: string | undefined;
  readonly #devices: Devices;
  readonly #socket: RoomSocket;
  readonly #unsubscribe: () => void;
  #peerId = "";
  #configuration: RTCConfiguration = {};

  constructor(roomPath: string, name: string, devices: Devices, onFarewell: (message: string) => void) {
    super();
    this.roomPath = roomPath;
    this.#devices = devices;
    this.#socket = new RoomSocket(roomPath, {
      prepare: () => this.#prepare(),
      onMessage: (message) => this.#receive(message),
      onDown: () => {
        this.line = "down";
        this.changed();
      },
      onFarewell,
    });
    this.pad = new SharedPad(
      name,
      (message) => this.#socket.send(message),
      () => this.changed(),
    );
    this.#unsubscribe = devices.subscribe(() => this.#shareDevices());
  }

  leave(): void {
    this.#unsubscribe();
    this.pad.close();
    this.#socket.close();
    this.#show([]);
  }

  /** Fetches relay credentials. It throws while trying again may help, and else says why not. */
  async #prepare(): Promise<string | undefined> {
    const { result, problem } = await callApi<IceSettings>("POST", `${this.roomPath}/room/ice`);
    if (problem?.code === "NOT_FOUND") return FAREWELLS.barred.message;
    if (problem && problem.code !== "TOO_MANY_REQUESTS") throw new Error(problem.message);
    this.#configuration = (result as RTCConfiguration | undefined) ?? this.#configuration;
    return undefined;
  }

  #shareDevices(): void {
    this.#socket.send({ type: "media", media: this.#devices.state });
    for (const { peer } of this.others) peer.followDevices();
  }

  #receive(message: ServerMessage): void {
    switch (message.type) {
      case "welcome":
        // The others know this browser by a new id now, and will call it afresh.
        this.#show([]);
        Object.assign(this, { line: "open", chat: message.chat });
        this.#peerId = message.peerId;
        this.pad.catchUp(message.pad);
        this.#shareDevices();
        break;
      case "people":
        this.#show(message.people.filter(({ peerId }) => peerId !== this.#peerId));
        break;
      case "signal":
        this.others.find(({ peerId }) => peerId === message.from)?.peer.receive(message.signal);
        return;
      case "chat":
        if (!this.chat.some(({ id }) => id === message.line.id)) this.chat = [...this.chat, message.line];
        break;
      case "run":
        this.run = message.run;
        break;
      case "link":
        this.link = message.url;
        break;
      default:
        this.pad.receive(message);
        return;
    }
    this.changed();
  }

  #show(people: Presence[]): void {
    const calls = new Map(this.others.map(({ peerId, peer }) => [peerId, peer]));
    for (const [id, peer] of calls) if (!people.some(({ peerId }) => peerId === id)) peer.close();
    this.others = people.map((person) => ({ ...person, peer: calls.get(person.peerId) ?? this.#call(person.peerId) }));
  }

  #call(to: string): Peer {
    this.pad.sendSoon();
    return new Peer(
      {
        devices: this.#devices,
        offers: this.#peerId < to,
        send: (signal) => this.#socket.send({ type: "signal", to, signal }),
        configuration: () =>
          this.#prepare()
            .catch(() => {})
            .then(() => this.#configuration),
        onChange: () => this.changed(),
      },
      this.#configuration,
    );
  }
}
