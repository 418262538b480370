import type { TablerIcon } from "@tabler/icons-react";
import {
  IconAnchor,
  IconArrowsShuffle,
  IconBook2,
  IconBuildingSkyscraper,
  IconCalendarCheck,
  IconChartBar,
  IconChartLine,
  IconChecklist,
  IconCompass,
  IconEye,
  IconFriends,
  IconHomeHeart,
  IconLanguage,
  IconLifebuoy,
  IconLock,
  IconMessages,
  IconPlaneTilt,
  IconPresentation,
  IconRocket,
  IconRoute,
  IconSatellite,
  IconSchool,
  IconShieldStar,
  IconStairsUp,
  IconStar,
  IconTargetArrow,
  IconUserCheck,
  IconUsersGroup,
} from "@tabler/icons-react";
import type { ReactNode } from "react";
import type { IconName } from "~/features/site/section-kinds";

const ICONS: Record<IconName, TablerIcon> = {
  stairs: IconStairsUp,
  building: IconBuildingSkyscraper,
  school: IconSchool,
  friends: IconFriends,
  shuffle: IconArrowsShuffle,
  eye: IconEye,
  checklist: IconChecklist,
  book: IconBook2,
  messages: IconMessages,
  target: IconTargetArrow,
  team: IconUsersGroup,
  presentation: IconPresentation,
  rocket: IconRocket,
  "bar chart": IconChartBar,
  person: IconUserCheck,
  calendar: IconCalendarCheck,
  route: IconRoute,
  "line chart": IconChartLine,
  lock: IconLock,
  language: IconLanguage,
  home: IconHomeHeart,
  star: IconStar,
  compass: IconCompass,
  anchor: IconAnchor,
  plane: IconPlaneTilt,
  satellite: IconSatellite,
  lifebuoy: IconLifebuoy,
  shield: IconShieldStar,
};

export function SectionIcon({ name, size }: { name: IconName; size: number }): ReactNode {
  const Icon = ICONS[name];
  return <Icon size={size} stroke={size > 30 ? 1.4 : 1.6} aria-hidden />;
}
