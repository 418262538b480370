import {
  IconCalendarCheck,
  IconChartBar,
  IconChartLine,
  IconLock,
  IconRoute,
  IconUserCheck,
} from "@tabler/icons-react";
import type { ReactNode } from "react";
import { type Offer, ProgrammeCards } from "./programme-cards";
import { ProfileScene, ProgressScene } from "./scenes";
import { ActionLink, Actions, Features, Hero, Section, Steps } from "./sections";

const PITCHES = {
  employer: {
    kicker: "Corporate Partners",
    title: ["Hire for what people ", "have already shown."],
    lead: "Meet entry-level developers and security analysts who have been assessed, trained and graded before you read their first resume.",
    art: <ProfileScene />,
    why: "Why teams hire here",
    benefits: [
      {
        icon: IconChartBar,
        title: "Evidence, not keywords",
        text: "Every profile has a grade for each skill, beside the resume, education and experience.",
      },
      {
        icon: IconUserCheck,
        title: "People who want to hear from you",
        text: "You see only graduates who are ready for work and have chosen to be seen.",
      },
      {
        icon: IconCalendarCheck,
        title: "No scheduling emails",
        text: "Offer your free hours once. The candidate picks one, and both calendars get the invitation.",
      },
    ],
    method: {
      "We assess": "Every candidate starts with the same technical assessment.",
      "We train": "Weeks of lectures, projects and coaching, graded as they go.",
      "You choose": "Browse profiles, save a shortlist and share your requirements with your team.",
      "You hire": "Interview, give your decision and hand over to your HR colleagues.",
    },
    programmes: "What our graduates know",
  },
  university: {
    kicker: "University Partners",
    title: ["Carry your graduates ", "the last mile."],
    lead: "A degree opens the door. We add the practical training and the introductions that turn it into a first job, and you can watch it happen.",
    art: <ProgressScene />,
    why: "What your institution gains",
    benefits: [
      {
        icon: IconRoute,
        title: "A route into tech from any major",
        text: "Students qualify by assessment, so the historian who codes has the same chance as the engineer.",
      },
      {
        icon: IconChartLine,
        title: "Progress that you can see",
        text: "Your career office follows each student's grades, skill by skill, without asking for a report.",
      },
      {
        icon: IconLock,
        title: "Privacy by consent",
        text: "You see your own students only, and only those who agree. They can change their minds at any time.",
      },
    ],
    method: {
      "You refer": "Send students and recent graduates to the application.",
      "We assess": "One online assessment shows who is ready to start.",
      "We train": "They join a cohort, and you follow their grades from your account.",
      "They get hired": "Employers find them, interview them and decide.",
    },
    programmes: "What your students will learn",
  },
};

export type Partnership = keyof typeof PITCHES;

export function PartnerPitch({ to, programmes }: { to: Partnership; programmes: Offer[] }): ReactNode {
  const { kicker, title, lead, art, why, benefits, method, ...pitch } = PITCHES[to];
  return (
    <>
      <Hero
        kicker={kicker}
        title={
          <>
            {title[0]}
            <em>{title[1]}</em>
          </>
        }
        lead={lead}
        art={art}
      >
        <Actions>
          <ActionLink to={`/register?as=${to}`}>Create an account</ActionLink>
          <ActionLink to="#contactUs" secondary>
            Talk to us
          </ActionLink>
        </Actions>
      </Hero>
      <Section tone="band" kicker="Benefits" title={why}>
        <Features items={benefits} />
      </Section>
      <Section tone="deep" kicker="The method" title="How we work together">
        <Steps steps={method} />
      </Section>
      <Section title={pitch.programmes}>
        <ProgrammeCards programmes={programmes} />
      </Section>
    </>
  );
}
