import {
  IconBuilding,
  IconCalendarEvent,
  IconChartBar,
  IconClipboardList,
  IconLayoutDashboard,
  IconMail,
  IconSchool,
  IconStar,
  IconUserPlus,
  IconUsers,
} from "@tabler/icons-react";
import type { Role } from "~/platform/roles";
import type { NavigationItem } from "~/ui/app-shell";

const dashboard = (to: string): NavigationItem => ({ label: "Dashboard", to, icon: IconLayoutDashboard });
const interviews = (to: string): NavigationItem => ({ label: "Interviews", to, icon: IconCalendarEvent });
const requirements: NavigationItem = { label: "Requirements", to: "/Hiring_Requirements", icon: IconClipboardList };

export const NAVIGATION: Record<Role, NavigationItem[]> = {
  admin: [
    dashboard("/admin_command_center"),
    { label: "Candidates", to: "/admin_view_candidates", icon: IconUsers },
    { label: "Cohorts", to: "/admin/cohorts", icon: IconSchool },
    interviews("/admin/interviews"),
    { label: "Partners", to: "/view_partners", icon: IconBuilding },
    { label: "Mailbox", to: "/admin/mailbox", icon: IconMail },
  ],
  employer: [
    dashboard("/command_center"),
    { label: "Candidates", to: "/View_Candidates", icon: IconUsers },
    { label: "Saved", to: "/Saved_Candidates", icon: IconStar },
    requirements,
    interviews("/scheduledinterviews"),
    { label: "Hire", to: "/Hire_Candidates_Now", icon: IconUserPlus },
  ],
  hr: [dashboard("/hr_command_center"), requirements, interviews("/scheduledinterviews")],
  student: [dashboard("/student_command_center"), interviews("/student_scheduled_interviews")],
  university: [{ label: "Student Progress", to: "/Student_Progress", icon: IconChartBar }],
  instructor: [],
};
