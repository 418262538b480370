import { IconCalendarEvent, IconClipboardList, IconLayoutDashboard } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { useViewer } from "~/pages/viewer";
import { fullName } from "~/platform/names";
import { Button } from "~/ui/kit/button";
import { Welcome, type WelcomeTopic } from "~/ui/welcome";

const TOPICS: WelcomeTopic[] = [
  {
    title: "HR dashboard",
    icon: IconLayoutDashboard,
    text: "Your company's hiring and its next interviews, at a glance.",
    link: { to: "/hr_command_center", label: "Open the dashboard" },
  },
  {
    title: "Hiring Requirements",
    icon: IconClipboardList,
    text: "The roles that your hiring managers are filling. They keep the list, and you can read it.",
    link: { to: "/Hiring_Requirements", label: "See the requirements" },
  },
  {
    title: "Interviews",
    icon: IconCalendarEvent,
    text: "Who is meeting whom and when, and what was decided. You may join any of them.",
    link: { to: "/scheduledinterviews", label: "See the interviews" },
  },
];

export default function HrWelcome(): ReactNode {
  const viewer = useViewer();
  return (
    <Welcome name={fullName(viewer)} lead={`Here is how you follow hiring at ${viewer.organization}.`} topics={TOPICS}>
      <Button component={Link} to="/hr_command_center" size="md">
        Continue
      </Button>
    </Welcome>
  );
}
