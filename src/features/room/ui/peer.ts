import type { Signal } from "~/features/room/protocol";
import type { Devices } from "./devices";

/** With no route to try, a browser waits for ever and reports no failure. */
const PATIENCE_MS = 20_000;

export interface PeerLink {
  devices: Devices;
  /** Of two people exactly one makes the offers, so that offers never collide. */
  offers: boolean;
  send(signal: Signal): void;
  /** With fresh relay credentials. */
  configuration(): Promise<RTCConfiguration>;
  onChange(): void;
}

/** The call with one other person. It always has one audio and one video line, so that muting or sharing only swaps a track. */
export class Peer {
  readonly stream = new MediaStream();
  readonly #connection: RTCPeerConnection;
  readonly #link: PeerLink;
  #work: Promise<unknown> = Promise.resolve();
  #stuck = false;
  readonly #patience = setTimeout(() => {
    this.#stuck = true;
    this.#link.onChange();
  }, PATIENCE_MS);

  constructor(link: PeerLink, configuration: RTCConfiguration) {
    this.#link = link;
    const connection = new RTCPeerConnection(configuration);
    this.#connection = connection;
    connection.onicecandidate = ({ candidate: found }) => {
      if (found)
        link.send({
          candidate: { candidate: found.candidate, sdpMid: found.sdpMid, sdpMLineIndex: found.sdpMLineIndex },
        });
    };
    connection.ontrack = ({ track }) => {
      this.stream.addTrack(track);
      link.onChange();
    };
    connection.onconnectionstatechange = () => {
      if (connection.connectionState === "failed") this.#stuck = true;
      if (connection.connectionState === "connected") {
        clearTimeout(this.#patience);
        this.#stuck = false;
      }

      if (connection.connectionState === "failed" && link.offers) this.#next(() => this.#restart());
      link.onChange();
    };
    if (!link.offers) return;
    for (const kind of ["audio", "video"]) connection.addTransceiver(kind);
    this.#next(() => this.#describe());
  }

  /** It stays "failed" through further tries, until one of them connects. */
  get state(): RTCPeerConnectionState {
    return this.#stuck ? "failed" : this.#connection.connectionState;
  }

  receive(signal: Signal): void {
    const connection = this.#connection;
    this.#next(async () => {
      if ("candidate" in signal) return connection.addIceCandidate(signal.candidate);
      const isOffer = signal.description.type === "offer";
      if (isOffer && connection.remoteDescription) connection.setConfiguration(await this.#link.configuration());
      await connection.setRemoteDescription(signal.description);
      if (isOffer) await this.#describe();
    });
  }

  followDevices(): void {
    this.#next(() => this.#attachTracks());
  }

  close(): void {
    clearTimeout(this.#patience);
    this.#connection.close();
  }

  /** One step at a time, which also keeps candidates behind their description. A failure shows in the connection's state. */
  #next(step: () => Promise<unknown>): void {
    this.#work = this.#work.then(step).catch(() => {});
  }

  async #attachTracks(): Promise<void> {
    const { devices } = this.#link;
    for (const line of this.#connection.getTransceivers()) {
      line.direction = "sendrecv";
      await line.sender.replaceTrack(
        (line.receiver.track.kind === "audio" ? devices.tracks.microphone : devices.video) ?? null,
      );
    }
  }

  async #describe(): Promise<void> {
    await this.#attachTracks();
    await this.#connection.setLocalDescription();
    const { type, sdp = "" } = this.#connection.localDescription ?? {};
    if (type === "offer" || type === "answer") this.#link.send({ description: { type, sdp } });
  }

  async #restart(): Promise<void> {
    this.#connection.setConfiguration(await this.#link.configuration());
    this.#connection.restartIce();
    await this.#describe();
  }
}
