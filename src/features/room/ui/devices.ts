import type { MediaState } from "~/features/room/schemas";
import { msg, t } from "~/platform/macros";
import { say } from "~/platform/words";
import { Store } from "~/ui/store";

export type Kind = "microphone" | "camera";

const PERMISSION = msg`Please check your system permission for audio video access.`;

function explain(kind: Kind, error: unknown): string {
  if (!navigator.mediaDevices) return t`Calls need a secure (https) connection.`;
  const name = error instanceof Error ? error.name : "";
  const isCamera = kind === "camera";
  if (name === "NotAllowedError" || name === "SecurityError")
    return `${isCamera ? t`Your camera is blocked.` : t`Your microphone is blocked.`} ${say(PERMISSION)}`;
  if (name === "NotFoundError" || name === "OverconstrainedError")
    return isCamera
      ? t`No camera was found. You can take part without one.`
      : t`No microphone was found. You can take part without one.`;
  return isCamera
    ? t`Your camera could not be started. Another program may be using it.`
    : t`Your microphone could not be started. Another program may be using it.`;
}

/** This person's microphone, camera and screen. Each is asked for alone, so that losing one never costs the other. */
export class Devices extends Store {
  readonly tracks: Partial<Record<Kind | "screen", MediaStreamTrack | undefined>> = {};
  readonly problems: Partial<Record<Kind | "screen", string | undefined>> = {};
  readonly chosen: Partial<Record<Kind, string | undefined>> = {};
  available: MediaDeviceInfo[] = [];
  /** Counts requests, so that an answer that comes after a newer request is thrown away. */
  readonly #asked = { microphone: 0, camera: 0, screen: 0 };

  get state(): MediaState {
    const { microphone, camera, screen } = this.tracks;
    return { microphone: Boolean(microphone), camera: Boolean(camera), screen: Boolean(screen) };
  }

  get video(): MediaStreamTrack | undefined {
    return this.tracks.screen ?? this.tracks.camera;
  }

  async start(kind: Kind, deviceId: string | undefined = this.chosen[kind]): Promise<void> {
    const device = deviceId ? { deviceId: { exact: deviceId } } : {};
    const constraints =
      kind === "camera" ? { video: { ...device, width: 640, height: 360, frameRate: 24 } } : { audio: device };
    const started = await this.#open(
      kind,
      () => navigator.mediaDevices.getUserMedia(constraints),
      (error) => explain(kind, error),
    );
    this.chosen[kind] = started ? deviceId : undefined;
    this.available = (await navigator.mediaDevices?.enumerateDevices().catch(() => undefined)) ?? [];
    this.changed();
  }

  async shareScreen(): Promise<void> {
    await this.#open(
      "screen",
      () => navigator.mediaDevices.getDisplayMedia({ video: { frameRate: 10 } }),
      () => t`Could not share the screen.`,
    );
  }

  stop(source: Kind | "screen"): void {
    this.#asked[source] += 1;
    this.tracks[source]?.stop();
    this.tracks[source] = undefined;
    this.changed();
  }

  toggle(source: Kind | "screen"): void {
    if (this.tracks[source]) this.stop(source);
    else void (source === "screen" ? this.shareScreen() : this.start(source));
  }

  release(): void {
    for (const source of ["microphone", "camera", "screen"] as const) this.stop(source);
  }

  async #open(
    source: Kind | "screen",
    ask: () => Promise<MediaStream>,
    describe: (error: unknown) => string,
  ): Promise<boolean> {
    this.stop(source);
    const request = this.#asked[source];
    try {
      const [track] = (await ask()).getTracks();
      if (request !== this.#asked[source]) {
        track?.stop();
        return false;
      }
      // Unplugged, or the share was ended from the browser's own bar.
      track?.addEventListener("ended", () => this.tracks[source] === track && this.stop(source));
      this.tracks[source] = track;
      this.problems[source] = undefined;
      return true;
    } catch (error) {
      this.problems[source] = describe(error);
      return false;
    } finally {
      this.changed();
    }
  }
}
