import type { TablerIcon } from "@tabler/icons-react";
import {
  IconAdjustments,
  IconBriefcase,
  IconBuilding,
  IconCalendarCog,
  IconCalendarEvent,
  IconCertificate,
  IconChartBar,
  IconChartLine,
  IconClipboardList,
  IconDoorEnter,
  IconFileText,
  IconHeartbeat,
  IconHourglass,
  IconId,
  IconInbox,
  IconLayoutDashboard,
  IconLockAccess,
  IconMail,
  IconPlugConnected,
  IconReceipt,
  IconSchool,
  IconSend,
  IconSettings,
  IconShieldLock,
  IconSpeakerphone,
  IconStar,
  IconUserCircle,
  IconUserPlus,
  IconUsers,
  IconUsersGroup,
  IconWorld,
} from "@tabler/icons-react";
import { ACCOUNT_PAGES, WAITING_PAGES } from "~/features/accounts/paths";
import type { Viewer } from "~/features/accounts/views";
import { msg, t } from "~/platform/macros";
import { type Usage, uses } from "~/platform/parts";
import { letsIn } from "~/platform/permissions";
import type { AccountKind } from "~/platform/roles";
import { kindOf } from "~/platform/roles";
import { worded } from "~/platform/words";
import type { NavigationItem } from "~/ui/app-shell";
import { linkedPage } from "./find-page";

const dashboard = (to: string): NavigationItem => worded({ label: msg`Dashboard`, to, icon: IconLayoutDashboard });
const interviews = (to: string): NavigationItem =>
  worded({
    label: msg`Interviews`,
    to,
    icon: IconCalendarEvent,
    alsoAt: ["/interview", "/interviews"],
  });
const requirements: NavigationItem = { label: "Requirements", to: "/Hiring_Requirements", icon: IconClipboardList };
const calendar: NavigationItem = worded({ label: msg`Calendar`, to: "/account/calendar", icon: IconCalendarCog });
const cohorts: NavigationItem = { label: "Cohorts", to: "/cohorts", icon: IconSchool };

function group(label: string, icon: TablerIcon, members: [NavigationItem, ...NavigationItem[]]): NavigationItem {
  return { label, icon, to: members[0].to, members };
}

/** @english */
const SETTINGS = group("Settings", IconSettings, [
  { label: "School", to: "/admin/school/parts", icon: IconAdjustments, alsoAt: ["/admin/school"] },
  { label: "Website", to: "/admin/site", icon: IconWorld },
  {
    label: "Staff",
    to: "/admin/team",
    icon: IconShieldLock,
    alsoAt: ["/admin/roles", "/admin/api-keys", "/admin/webhooks"],
  },
  { label: "Privacy", to: "/admin/privacy", icon: IconLockAccess },
  { label: "Moodle", to: "/admin/moodle", icon: IconPlugConnected },
  { label: "Mailbox", to: "/admin/mailbox", icon: IconMail },
  { label: "System health", to: "/admin/health", icon: IconHeartbeat },
]);

const NAVIGATION: Record<AccountKind, NavigationItem[]> = worded({
  // @english
  staff: [
    {
      label: "Dashboard",
      to: "/admin_command_center",
      icon: IconLayoutDashboard,
      alsoAt: ["/today", "/admin/tasks", "/admin/caseload", "/admin/coaching-hours", "/admin/help-report", "/coaching"],
    },
    group("Messages", IconMail, [
      { label: "Inbox", to: "/contact_messages", icon: IconInbox, alsoAt: ["/admin/waitlist", "/admin/internships"] },
      {
        label: "Sent",
        to: "/admin/announcements",
        icon: IconSend,
        alsoAt: ["/admin/message-templates", "/admin/automatic-mails"],
      },
    ]),
    { label: "Admissions", to: "/admin/admissions", icon: IconDoorEnter, alsoAt: ["/admin/admissions/reviews"] },
    {
      label: "Candidates",
      to: "/admin_view_candidates",
      icon: IconUsers,
      alsoAt: ["/admin/candidates", "/add_user", "/edit_user"],
    },
    {
      ...cohorts,
      alsoAt: [
        "/admin/cohorts",
        "/admin/programs",
        "/admin/term-rules",
        "/admin/certificates",
        "/admin/mentors",
        "/admin/skill-spellings",
      ],
    },

    group("Hiring", IconBriefcase, [
      { label: "Partners", to: "/view_partners", icon: IconBuilding, alsoAt: ["/add_partner", "/admin/partners"] },
      { label: "Jobs", to: "/admin/jobs", icon: IconSpeakerphone, alsoAt: ["/admin/shortlists", "/admin/credentials"] },
      interviews("/admin/interviews"),
      { label: "Offers", to: "/admin/offers", icon: IconFileText },
    ]),
    { label: "Payments", to: "/admin/payments", icon: IconReceipt },
    { label: "Reports", to: "/admin/reports", icon: IconChartBar, alsoAt: ["/admin/funders"] },
    { ...SETTINGS, atFoot: true },
  ],
  // @english
  employer: [
    dashboard("/command_center"),
    {
      label: "Candidates",
      to: "/View_Candidates",
      icon: IconUsers,
      alsoAt: ["/candidate_profile", "/compare_candidates"],
    },
    { label: "Saved", to: "/Saved_Candidates", icon: IconStar },
    requirements,
    { label: "Jobs", to: "/posted_jobs", icon: IconSpeakerphone },
    interviews("/scheduledinterviews"),
    { label: "Hire", to: "/Hire_Candidates_Now", icon: IconUserPlus },
    { label: "Offers", to: "/offers", icon: IconBriefcase, alsoAt: ["/documents"] },
    { label: "Team", to: "/team", icon: IconUsersGroup },
    calendar,
  ],
  // @english
  hr: [
    { label: "HR dashboard", to: "/hr_command_center", icon: IconLayoutDashboard },
    requirements,
    interviews("/scheduledinterviews"),
    { label: "Documents", to: "/hr_doc_upload", icon: IconFileText, alsoAt: ["/offers"] },
    calendar,
  ],
  student: [
    dashboard("/student_command_center"),
    { label: msg`Profile`, to: "/student_profile", icon: IconId },
    { label: msg`Jobs`, to: "/student_jobs", icon: IconBriefcase, alsoAt: ["/student_job_search"] },
    interviews("/student_scheduled_interviews"),
    { label: msg`Certificates`, to: "/student_certificates", icon: IconCertificate },
    calendar,
    { label: msg`Payments`, to: "/student_receipts", icon: IconReceipt },
    { label: msg`Privacy`, to: "/student_privacy", icon: IconLockAccess },
  ],
  // @english
  university: [
    { label: "Class Progress", to: "/Class_Progress", icon: IconChartLine },
    { label: "Student Progress", to: "/Student_Progress", icon: IconChartBar },
  ],
});

/** Who is looking, and at which school. */
export type Onlooker = Viewer & Usage;

export function mayOpen(viewer: Onlooker, address: string): boolean {
  const { access, part } = linkedPage(address) ?? {};
  return !access || (letsIn(access, kindOf(viewer.role), viewer) && (!part || uses(viewer, part)));
}

/** An entry leads to the first of its pages that the viewer may open, and is left out if there is none. */
function openTo(viewer: Onlooker, items: NavigationItem[]): NavigationItem[] {
  return items.flatMap((item) => {
    const members = item.members && openTo(viewer, item.members);
    const pages = members?.map(({ to }) => to) ?? [
      item.to,
      ...(item.alsoAt ?? []).filter((page) => linkedPage(page)?.access),
    ];
    const to = pages.find((page) => mayOpen(viewer, page));
    if (to === "/student_receipts" && !viewer.hasPayments) return [];
    if ((item.to === "/student_jobs" || to === "/student_certificates") && !viewer.isTrainee) return [];
    return to ? { ...item, to, ...(members && { members }) } : [];
  });
}

export function navigationOf(viewer: Onlooker): NavigationItem[] {
  const { role, waitsFor } = viewer;
  if (waitsFor === "twoStep") return [{ label: t`Two-step sign-in`, to: WAITING_PAGES.twoStep, icon: IconShieldLock }];
  const { view, edit } = ACCOUNT_PAGES[role];
  const label = role === "university" ? t`Manage Account` : t`Account`;
  const account = { label, to: view, icon: IconUserCircle, alsoAt: [edit, "/reset", WAITING_PAGES.twoStep] };
  return [
    ...(waitsFor
      ? [{ label: t`Approval`, to: WAITING_PAGES.approval, icon: IconHourglass }]
      : openTo(viewer, NAVIGATION[kindOf(role)])),
    { ...account, atFoot: true },
  ];
}
