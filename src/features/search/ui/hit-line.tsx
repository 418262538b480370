import {
  IconArrowRight,
  IconBriefcase,
  IconBuilding,
  IconFileText,
  IconSchool,
  IconShieldLock,
  IconUser,
  type TablerIcon,
} from "@tabler/icons-react";
import type { ReactNode } from "react";
import type { Group } from "~/features/search/groups";
import type { Hit } from "~/features/search/schemas";
import classes from "./search.module.css";

const ICONS: Record<Group["kind"], TablerIcon> = {
  pages: IconFileText,
  candidates: IconUser,
  staff: IconShieldLock,
  partners: IconBriefcase,
  organizations: IconBuilding,
  cohorts: IconSchool,
};

export const hitsOf = ({ items, more }: Group): Hit[] => (more ? [...items, more] : items);

export function HitLine({ group, hit }: { group: Group; hit: Hit }): ReactNode {
  const Icon = hit === group.more ? IconArrowRight : ICONS[group.kind];
  return (
    <>
      <Icon size={19} stroke={1.7} aria-hidden />
      <span className={classes.words}>
        <strong>{hit.title}</strong> <span>{hit.detail}</span>
      </span>
    </>
  );
}
