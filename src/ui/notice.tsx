import { IconAlertTriangle, IconCircleCheck, IconInfoCircle, type TablerIcon } from "@tabler/icons-react";
import type { ReactNode } from "react";
import type { Tone } from "./tag";
import classes from "./tones.module.css";

const NOTICE_ICONS: Record<Tone, TablerIcon> = {
  neutral: IconInfoCircle,
  good: IconCircleCheck,
  warm: IconAlertTriangle,
  bad: IconAlertTriangle,
};

export function Notice({
  tone = "neutral",
  title,
  children,
}: {
  tone?: Tone;
  title?: string;
  children?: ReactNode;
}): ReactNode {
  const Icon = NOTICE_ICONS[tone];
  return (
    <div className={classes.notice} data-tone={tone} role={tone === "bad" ? "alert" : "status"}>
      <Icon size={20} aria-hidden />
      <div>
        {title && <strong>{title}</strong>}
        {children}
      </div>
    </div>
  );
}
