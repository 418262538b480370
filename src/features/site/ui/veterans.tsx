import {
  IconAnchor,
  IconCompass,
  IconHomeHeart,
  IconLanguage,
  IconLifebuoy,
  IconPlaneTilt,
  IconSatellite,
  IconShieldStar,
  IconStar,
  IconUsersGroup,
} from "@tabler/icons-react";
import type { ReactNode } from "react";
import { CompassScene } from "./scenes";
import { ActionLink, Closing, type Feature, Features, Hero, Section, Steps } from "./sections";
import classes from "./veterans.module.css";

const SUPPORT: Feature[] = [
  {
    icon: IconLanguage,
    title: "Your experience, translated",
    text: "Coaching helps you describe what you did in uniform in words that a hiring manager knows.",
  },
  {
    icon: IconUsersGroup,
    title: "A team again",
    text: "You train with one cohort from the first day to the last, with clear goals each week.",
  },
  {
    icon: IconHomeHeart,
    title: "From wherever you are",
    text: "The programs are remote-friendly, so a move or a family need not hold you up.",
  },
];

const PROCESS = {
  Application: "Tell us about your service and education, and take the online assessment.",
  Training: "Learn by doing, in lectures, recitations and projects with your cohort.",
  Progress: "Watch your grades grow skill by skill, and know what to work on next.",
  "Stand Out": "Your profile sets graded work beside your service record.",
  "Get Hired": "Employers ask to meet you, and you pick the time.",
};

/** The services' own seals may not be used without a licence, so each has a plain symbol. */
const BRANCHES = {
  Army: IconStar,
  "Marine Corps": IconCompass,
  Navy: IconAnchor,
  "Air Force": IconPlaneTilt,
  "Space Force": IconSatellite,
  "Coast Guard": IconLifebuoy,
  "Guard and Reserve": IconShieldStar,
};

export function Veterans(): ReactNode {
  return (
    <>
      <Hero
        kicker="Veterans"
        title={
          <>
            You know how to learn a hard job. <em>Here is the next one.</em>
          </>
        }
        lead="Service taught you to stay calm, work in a team and own the result. We add the technical skills, and introduce you to employers who need both."
        art={<CompassScene />}
      >
        <ActionLink to="/exam-start">Apply Now</ActionLink>
      </Hero>
      <Section tone="band" title="How we support you">
        <Features items={SUPPORT} />
      </Section>
      <Section tone="deep" kicker="The process" title="Five steps to a civilian career in tech">
        <Steps steps={PROCESS} />
      </Section>
      <Section title="Every branch is welcome">
        <ul className={classes.branches}>
          {Object.entries(BRANCHES).map(([name, Icon]) => (
            <li key={name}>
              <Icon size={34} stroke={1.4} aria-hidden /> {name}
            </li>
          ))}
        </ul>
      </Section>
      <Closing title="Ready when you are" lead="Start with the assessment. It takes about 45 minutes.">
        <ActionLink to="/exam-start">Apply Now</ActionLink>
      </Closing>
    </>
  );
}
