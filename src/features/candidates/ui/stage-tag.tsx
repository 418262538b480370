import type { ReactNode } from "react";
import { STAGES, type Stage } from "~/features/candidates/stages";
import { Tag, type Tone } from "~/ui/tag";

const TONES: Partial<Record<Stage, Tone>> = {
  available: "good",
  interviewed: "good",
  accepted: "warm",
  offered: "warm",
  hired: "warm",
};

export function StageTag({ stage }: { stage: Stage }): ReactNode {
  return <Tag tone={TONES[stage]}>{STAGES[stage]}</Tag>;
}
