import { Button, NativeSelect, Tabs, TextInput } from "@mantine/core";
import { IconArrowRight, IconBuildingSkyscraper, IconSchool, IconStairsUp } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { useNavigate } from "react-router";
import { isHidden } from "~/features/site/hidden-pages";
import type { ArticleCard, Endorsements } from "~/features/site/views";
import { useSchool } from "~/ui/school";
import { ArticleRows } from "./article-cards";
import { ClimbIllustration } from "./climb-illustration";
import { Employers, Testimonials } from "./endorsements";
import classes from "./home.module.css";
import { type Offer, ProgrammeCards } from "./programme-cards";
import { type Feature, Features, FormCard, Hero, MoreLink, Section, Steps } from "./sections";

const APPLY = "/future-cohorts";

const AUDIENCES: Feature[] = [
  {
    icon: IconStairsUp,
    title: "For candidates",
    text: "Every first job asks for experience. Get some here, and leave with graded work that shows what you can do.",
    link: { to: "/about", label: "How we train" },
  },
  {
    icon: IconBuildingSkyscraper,
    title: "For employers",
    text: "Read grades skill by skill before you spend an hour on an interview, then book one without a single email.",
    link: { to: "/Corporate", label: "Hire with us" },
  },
  {
    icon: IconSchool,
    title: "For universities",
    text: "Give your graduates a bridge from degree to job, and follow their progress while they cross it.",
    link: { to: "/university", label: "Partner with us" },
  },
];

function Audiences(): ReactNode {
  const school = useSchool();
  const apply = { to: APPLY, label: "Apply now" };
  return (
    <Features
      boxed
      items={AUDIENCES.map((item) => (isHidden(school, item.link?.to ?? "") ? { ...item, link: apply } : item))}
    />
  );
}

const PATHS = {
  Candidate: {
    Apply: "Tell us about your education and any job you have held. It takes about ten minutes.",
    "Take the assessment": "About 45 minutes, online, whenever suits you. Every answer is saved as you go.",
    "Train in a cohort": "Lectures, recitations, coaching and peer projects, graded skill by skill.",
    "Meet employers": "With your consent they see what you can do, and ask to meet. You pick the time.",
  },
  "Hiring Manager": {
    Register: "Create an account with your work email. We review every company before it sees anybody.",
    "Say what you need": "List the roles, places and skills that you are hiring for.",
    "Find your people": "Browse graduates with their grades and resumes, and save the ones you like.",
    "Interview and hire": "Offer your free hours. The candidate picks one, and it lands in both calendars.",
  },
};

function QuickApply({ programmes }: { programmes: Offer[] }): ReactNode {
  const navigate = useNavigate();
  return (
    <form
      action={APPLY}
      aria-label="Start your application"
      className={classes.quickApply}
      onSubmit={(event) => {
        event.preventDefault();
        const state = Object.fromEntries(new FormData(event.currentTarget));
        // Chosen here, because the wizard's own redirect would drop what was typed.
        const open = programmes.some(
          ({ code, applicationsOpen }) => applicationsOpen && (!state.course || state.course === code),
        );
        navigate(open ? APPLY : "/application", { state });
      }}
    >
      <TextInput name="first" label="First name" autoComplete="given-name" />
      <TextInput name="last" label="Last name" autoComplete="family-name" />
      <TextInput name="email" label="Email" inputMode="email" autoComplete="email" autoCapitalize="none" />
      <NativeSelect
        name="course"
        label="Program"
        data={[
          { value: "", label: "Select Program" },
          ...programmes.map(({ code, name }) => ({ value: code, label: name })),
        ]}
      />
      <Button type="submit" size="md" rightSection={<IconArrowRight size={18} aria-hidden />}>
        Apply Now
      </Button>
    </form>
  );
}

function HowItWorks(): ReactNode {
  return (
    <Tabs defaultValue="0" variant="unstyled" classNames={{ list: classes.tabs }} keepMountedMode="display-none">
      <Tabs.List aria-label="How it works for">
        {Object.keys(PATHS).map((who, index) => (
          <Tabs.Tab key={who} value={String(index)}>
            {who}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      {Object.entries(PATHS).map(([who, steps], index) => (
        <Tabs.Panel key={who} value={String(index)}>
          <Steps steps={steps} />
        </Tabs.Panel>
      ))}
    </Tabs>
  );
}

export interface HomeContent extends Endorsements {
  programmes: Offer[];
  articles: ArticleCard[];
}

export function Home({ programmes, articles, testimonials, employers }: HomeContent): ReactNode {
  return (
    <>
      <Hero
        title={
          <>
            Your first job in tech starts with <em>one good step.</em>
          </>
        }
        lead="Train in a small cohort, show employers the work you can do, and let them come to you."
        art={<ClimbIllustration />}
      >
        <FormCard>
          <QuickApply programmes={programmes} />
        </FormCard>
      </Hero>
      <Employers employers={employers} />
      <Section title="One school, three ways in">
        <Audiences />
      </Section>
      <Section id="programs" tone="band" kicker="Programs" title="Pick the work you want to do">
        <ProgrammeCards programmes={programmes} applyLinks />
      </Section>
      <Section id="how-it-works" title="How it works">
        <HowItWorks />
      </Section>
      <Testimonials testimonials={testimonials} />
      {articles.length > 0 && (
        <Section
          kicker="Resources"
          title="The latest from the school"
          lead={<MoreLink to="/resources">All articles</MoreLink>}
        >
          <ArticleRows articles={articles} level="h3" />
        </Section>
      )}
    </>
  );
}
