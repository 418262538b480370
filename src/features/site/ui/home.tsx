import { Button, NativeSelect, TextInput } from "@mantine/core";
import { IconArrowRight } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link, useNavigate } from "react-router";
import { Tags } from "~/ui/surfaces";
import { ClimbIllustration } from "./climb-illustration";
import classes from "./home.module.css";

interface Offer {
  code: string;
  name: string;
  summary: string;
  weeks: number;
  hoursPerWeek: number;
  skills: string[];
}

const APPLY = "/future-cohorts";

const STEPS = [
  ["Apply", "Tell us about your education and any job you have held. It takes about ten minutes."],
  ["Take the assessment", "About 45 minutes, online, whenever suits you. Every answer is saved as you go."],
  ["Train in a cohort", "Lectures, recitations, coaching and peer projects, graded skill by skill."],
  ["Meet employers", "With your consent they see what you can do, and ask to meet. You pick the time."],
] as const;

function QuickApply({ programmes }: { programmes: Offer[] }): ReactNode {
  const navigate = useNavigate();
  return (
    <form
      action={APPLY}
      aria-label="Start your application"
      className={classes.quickApply}
      onSubmit={(event) => {
        event.preventDefault();
        navigate(APPLY, { state: Object.fromEntries(new FormData(event.currentTarget)) });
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

export function Home({ programmes }: { programmes: Offer[] }): ReactNode {
  return (
    <>
      <section className={classes.hero}>
        <div>
          <h1>
            Your first job in tech starts with <em>one good step.</em>
          </h1>
          <p>Train in a small cohort, show employers the work you can do, and let them come to you.</p>
          <QuickApply programmes={programmes} />
        </div>
        <ClimbIllustration className={classes.illustration} />
      </section>

      <section id="programs" className={classes.band}>
        <div className={classes.section}>
          <h2>Pick the work you want to do</h2>
          <div className={classes.programmes}>
            {programmes.map(({ code, name, summary, weeks, hoursPerWeek, skills }) => (
              <article key={code}>
                <span className={classes.kicker}>
                  {weeks} weeks · {hoursPerWeek} hours per week · remote-friendly
                </span>
                <h3>{name}</h3>
                <p>{summary}</p>
                <Tags items={skills} />
                <Link to={`${APPLY}?course=${encodeURIComponent(code)}`}>
                  Apply to {name} <IconArrowRight size={17} aria-hidden />
                </Link>
              </article>
            ))}
          </div>
        </div>
      </section>

      <section id="how-it-works" className={classes.section}>
        <h2>How it works</h2>
        <ol className={classes.steps}>
          {STEPS.map(([title, text]) => (
            <li key={title}>
              <h3>{title}</h3>
              <p>{text}</p>
            </li>
          ))}
        </ol>
      </section>
    </>
  );
}
