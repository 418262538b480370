import { IconMicrophoneOff } from "@tabler/icons-react";
import { type ReactNode, useEffect, useMemo, useRef } from "react";
import type { MediaState } from "~/features/room/schemas";
import { t } from "~/platform/macros";
import { Portrait } from "~/ui/person";
import type { Devices } from "./devices";
import classes from "./room.module.css";

interface TileProps {
  name: string;
  stream: MediaStream;
  media: MediaState;
  own?: boolean;
  /** Why there is no picture yet. */
  status?: ReactNode;
}

export function Tile({ name, stream, media, own, status }: TileProps): ReactNode {
  const [video, audio] = [useRef<HTMLVideoElement>(null), useRef<HTMLAudioElement>(null)];
  const [picture] = stream.getVideoTracks();
  const [sound] = stream.getAudioTracks();
  useEffect(() => {
    if (video.current) video.current.srcObject = picture ? new MediaStream([picture]) : null;
  }, [video, picture]);
  // Apart from the video, which would hold the sound back while it waits for a first frame.
  useEffect(() => {
    if (audio.current) audio.current.srcObject = sound ? new MediaStream([sound]) : null;
  }, [audio, sound]);
  const showing = (media.camera || media.screen) && !status;
  return (
    <figure
      className={classes.tile}
      aria-label={own ? t`You` : name}
      data-sharing={(media.screen && !own) || undefined}
    >
      <video
        ref={video}
        autoPlay
        playsInline
        muted
        data-off={!showing || undefined}
        data-mirrored={(own && !media.screen) || undefined}
      />
      {/* biome-ignore lint/a11y/useMediaCaption: a live call has none */}
      {!own && <audio ref={audio} autoPlay />}
      {!showing && (status ? <p>{status}</p> : <Portrait name={name} size={56} />)}
      <figcaption>
        {!media.microphone && <IconMicrophoneOff size={15} role="img" aria-label={t`Muted`} />}
        {own ? t`You` : name}
      </figcaption>
    </figure>
  );
}

export function OwnTile({ name, devices }: { name: string; devices: Devices }): ReactNode {
  const { video } = devices;
  const stream = useMemo(() => new MediaStream(video ? [video] : []), [video]);
  return <Tile own name={name} stream={stream} media={devices.state} />;
}
