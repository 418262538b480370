import {
  IconBriefcase,
  IconClipboardList,
  IconLayoutDashboard,
  IconStar,
  IconUserPlus,
  IconUsers,
} from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { CALENDAR_PAGE } from "~/features/calendars/labels";
import type { CalendarSettings } from "~/features/calendars/schemas";
import { ConnectButtons, connectionPitch } from "~/features/calendars/ui/calendar-connect";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { Button } from "~/ui/kit/button";
import { Stack, TwoColumns } from "~/ui/kit/layout";
import { Text, Title } from "~/ui/kit/text";
import { Panel } from "~/ui/surfaces";
import { Welcome, type WelcomeTopic } from "~/ui/welcome";

const FEATURES: WelcomeTopic[] = [
  {
    title: "Command Center",
    icon: IconLayoutDashboard,
    text: "Your dashboard: the next interviews and what is waiting for you, at a glance.",
  },
  {
    title: "View Candidates",
    icon: IconUsers,
    text: "Browse graduates with their resumes and the grades that they earned.",
    link: { to: "/View_Candidates", label: "Browse candidates" },
  },
  {
    title: "Saved Candidates",
    icon: IconStar,
    text: "Star the people who stand out, and come back to them.",
    link: { to: "/Saved_Candidates", label: "See whom you saved" },
  },
  {
    title: "Hiring Requirements",
    icon: IconClipboardList,
    text: "Record the roles that you are filling. Your HR colleagues see them too.",
    link: { to: "/Hiring_Requirements", label: "Add a requirement" },
  },
  {
    title: "Hire Candidates Now",
    icon: IconUserPlus,
    text: "Say when you are free. The candidate picks a time, and you are both invited.",
    link: { to: "/Hire_Candidates_Now", label: "Ask for an interview" },
  },
  {
    title: "Offers",
    icon: IconBriefcase,
    text: "Make an offer after an interview, and exchange the hiring documents.",
    link: { to: "/offers", label: "Open offers" },
  },
];

export interface WelcomeFacts extends Pick<CalendarSettings, "nylas" | "connection"> {
  chosen: boolean;
  programmes: { code: string; name: string; summary: string }[];
}

function CalendarOptions({ nylas }: { nylas: boolean }): ReactNode {
  return (
    <Panel title="Calendar Connect">
      <Text>
        Choose how interviews reach your calendar, so that you always stay in touch with interview updates. Your
        dashboard then takes the place of this page.
      </Text>
      <TwoColumns from="md" gap="xl">
        <Stack gap="xs">
          <Title order={3}>Invitations by e-mail</Title>
          <Text c="dimmed">
            Each booking arrives as a calendar invitation. It works with any calendar program, with nothing to set up,
            and you can connect a calendar later.
          </Text>
          <ActionForm action="/corporate_info" values={{ option: "email" }}>
            <SubmitButton w="fit-content">Use invitations by e-mail</SubmitButton>
          </ActionForm>
        </Stack>
        <Stack gap="xs">
          <Title order={3}>Connect your calendar</Title>
          <Text c="dimmed">{connectionPitch(nylas)}</Text>
          <ConnectButtons nylas={nylas} />
        </Stack>
      </TwoColumns>
    </Panel>
  );
}

export function EmployerWelcome({ name, facts }: { name: string; facts: WelcomeFacts }): ReactNode {
  const { chosen, connection, nylas, programmes } = facts;
  const calendar = (
    <Panel title="Your calendar">
      <Text c="dimmed">
        {connection ? `The calendar of ${connection.account} is connected.` : "Invitations reach you by e-mail."}{" "}
        <Link to={CALENDAR_PAGE}>Calendar settings</Link>
      </Text>
    </Panel>
  );
  return (
    <>
      <Welcome
        name={name}
        lead="Here is how hiring works, and what our graduates have learned."
        topics={FEATURES}
        first={chosen ? calendar : <CalendarOptions nylas={nylas} />}
      >
        {chosen && (
          <Button component={Link} to="/command_center" size="md">
            Continue
          </Button>
        )}
      </Welcome>
      <Panel title="What our graduates have learned">
        <TwoColumns from="md" gap="xl">
          {programmes.map(({ code, name: title, summary }) => (
            <Stack key={code} gap="xs">
              <Title order={3}>{title}</Title>
              <Text c="dimmed">{summary}</Text>
            </Stack>
          ))}
        </TwoColumns>
      </Panel>
    </>
  );
}
