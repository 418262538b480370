import {
  IconArrowsShuffle,
  IconBook2,
  IconChecklist,
  IconEye,
  IconFriends,
  IconMessages,
  IconPresentation,
  IconRocket,
  IconTargetArrow,
  IconUsersGroup,
} from "@tabler/icons-react";
import type { ReactNode } from "react";
import type { Endorsements } from "~/features/site/views";
import { useSchool } from "~/ui/school";
import { Employers } from "./endorsements";
import { type Offer, ProgrammeCards } from "./programme-cards";
import { CohortScene } from "./scenes";
import { ActionLink, Actions, Closing, type Feature, Features, Hero, Section, Steps } from "./sections";

const VALUES: Feature[] = [
  {
    icon: IconFriends,
    title: "Diversity",
    text: "Ability turns up everywhere. We look at what you can do, not at where you started.",
  },
  {
    icon: IconArrowsShuffle,
    title: "Adaptability",
    text: "Tools change every year. We teach you to pick up the next one by yourself.",
  },
  {
    icon: IconEye,
    title: "Transparency",
    text: "You see the same grades that employers see, and you decide whether they see them.",
  },
  {
    icon: IconChecklist,
    title: "Accountability",
    text: "We ask for a real commitment, and owe you honest feedback in return.",
  },
];

const APPROACH = {
  Assess: "One online assessment shows where you stand, whatever your degree says.",
  Train: "Short, full weeks with a cohort, on the tools that teams use at work.",
  Prove: "Each skill is graded by itself, so your strengths are there for anyone to read.",
  Connect: "Employers browse the people who are ready, and ask to meet them.",
};

const WEEK: Feature[] = [
  {
    icon: IconBook2,
    title: "Modules and lectures",
    text: "Work through the material at your pace, then go deeper with an instructor.",
  },
  {
    icon: IconMessages,
    title: "Recitations",
    text: "Twice a week, in a small group, for the questions that came up along the way.",
  },
  {
    icon: IconTargetArrow,
    title: "Executive coaching",
    text: "Practice explaining your work, taking feedback and interviewing.",
  },
  { icon: IconUsersGroup, title: "Peer projects", text: "Plan, build and review together, as you will on the job." },
  {
    icon: IconPresentation,
    title: "Advisor webinars",
    text: "Hear from people in the field what their work is really like.",
  },
  { icon: IconRocket, title: "A real-world simulation", text: "Finish with a brief, a team and a deadline." },
];

export function About({ programmes, employers }: { programmes: Offer[] } & Pick<Endorsements, "employers">): ReactNode {
  return (
    <>
      <Hero
        kicker="Our mission"
        title={
          <>
            Nobody should need a job <em>to get a job.</em>
          </>
        }
        lead={`${useSchool().name} closes the gap between finishing school and starting work. We train people on real tasks, and put the proof in front of employers.`}
        art={<CohortScene />}
      >
        <Actions>
          <ActionLink to="/exam-start">Apply Now</ActionLink>
          <ActionLink to="#curriculum" secondary>
            See the curriculum
          </ActionLink>
        </Actions>
      </Hero>
      <Section tone="band" kicker="Core values" title="What we hold ourselves to">
        <Features items={VALUES} />
      </Section>
      <Section tone="deep" kicker="Our approach" title="From potential to proof">
        <Steps steps={APPROACH} />
      </Section>
      <Section id="curriculum" kicker="Curriculum" title="What you will learn">
        <ProgrammeCards programmes={programmes} applyLinks />
      </Section>
      <Section title="How you will learn it">
        <Features items={WEEK} boxed />
      </Section>
      <Employers employers={employers} />
      <Closing
        title="See where you stand"
        lead="The assessment takes about 45 minutes, and you can stop and come back."
      >
        <ActionLink to="/exam-start">Apply Now</ActionLink>
      </Closing>
    </>
  );
}
