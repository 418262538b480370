import { IconMicrophone, IconMicrophoneOff, IconVideo, IconVideoOff } from "@tabler/icons-react";
import { type ReactNode, useEffect, useRef } from "react";
import { msg, Trans, t } from "~/platform/macros";
import { worded } from "~/platform/words";
import { FieldRow } from "~/ui/forms/action-form";
import { Button } from "~/ui/kit/button";
import { Select } from "~/ui/kit/inputs";
import { Notice } from "~/ui/notice";
import type { Devices, Kind } from "./devices";
import classes from "./room.module.css";

const KINDS = worded({
  microphone: {
    label: msg`Microphone`,
    input: "audioinput",
    on: [msg`Mute`, IconMicrophone],
    off: [msg`Unmute`, IconMicrophoneOff],
  },
  camera: {
    label: msg`Camera`,
    input: "videoinput",
    on: [msg`Stop camera`, IconVideo],
    off: [msg`Start camera`, IconVideoOff],
  },
});

const BOTH: Kind[] = ["microphone", "camera"];

const METER_MS = 100;

export function DeviceButtons({ devices }: { devices: Devices }): ReactNode {
  return BOTH.map((kind) => {
    const [label, Icon] = KINDS[kind][devices.state[kind] ? "on" : "off"];
    return (
      <Button
        key={kind}
        variant="default"
        leftSection={<Icon size={18} aria-hidden />}
        onClick={() => devices.toggle(kind)}
      >
        {label}
      </Button>
    );
  });
}

export function DeviceProblems({ devices }: { devices: Devices }): ReactNode {
  return Object.entries(devices.problems).map(
    ([source, problem]) =>
      problem && (
        <Notice key={source} tone="warm">
          {problem}
        </Notice>
      ),
  );
}

function MicrophoneMeter({ track }: { track: MediaStreamTrack | undefined }): ReactNode {
  const meter = useRef<HTMLMeterElement>(null);
  useEffect(() => {
    const shown = meter.current;
    if (!track || !shown) return;
    const context = new AudioContext();
    const analyser = context.createAnalyser();
    context.createMediaStreamSource(new MediaStream([track])).connect(analyser);
    const samples = new Float32Array(analyser.fftSize);
    const timer = setInterval(() => {
      analyser.getFloatTimeDomainData(samples);
      // It falls back slowly, so that a word can be seen.
      shown.value = Math.max(shown.value * 0.7, Math.sqrt(Math.max(0, ...samples)));
    }, METER_MS);
    return () => {
      clearInterval(timer);
      shown.value = 0;
      void context.close();
    };
  }, [track]);
  return (
    <label className={classes.meter}>
      <Trans>Microphone level</Trans> <meter ref={meter} />
    </label>
  );
}

export function DeviceChoice({ devices }: { devices: Devices }): ReactNode {
  return (
    <>
      <MicrophoneMeter track={devices.tracks.microphone} />
      <FieldRow>
        {BOTH.map((kind) => {
          const { label, input } = KINDS[kind];
          const data = devices.available
            .filter((device) => device.kind === input && device.deviceId)
            .map((device, index) => ({ value: device.deviceId, label: device.label || `${label} ${index + 1}` }));
          const value = devices.tracks[kind]?.getSettings().deviceId ?? devices.chosen[kind] ?? data[0]?.value ?? "";
          return (
            <Select
              key={kind}
              label={label}
              data={data.length > 0 ? data : [{ value: "", label: t`None` }]}
              disabled={data.length === 0}
              value={value}
              onChange={({ target }) => devices.start(kind, target.value)}
            />
          );
        })}
      </FieldRow>
    </>
  );
}
