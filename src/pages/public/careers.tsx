import { Button } from "@mantine/core";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { INTERNSHIPS } from "~/features/site/internships";
import { WorkScene } from "~/features/site/ui/scenes";
import { ActionLink, Hero, Kicker, Section, TintedCards } from "~/features/site/ui/sections";
import { useSchool } from "~/ui/school";
import type { Route } from "./+types/careers";
import { ListedTitle } from "./listed-title";
import { requireShown } from "./optional-page";

export function loader({ context }: Route.LoaderArgs): Promise<null> {
  return requireShown(context, "careers");
}

export default function Careers(): ReactNode {
  return (
    <>
      <ListedTitle />
      <Hero
        kicker="Careers"
        title="Join Our Team"
        lead={`Help other people into their first job while you get a start on yours. Interns at ${useSchool().name} work remotely, on things that get used.`}
        art={<WorkScene />}
      >
        <ActionLink to="#positions">See the positions</ActionLink>
      </Hero>
      <Section id="positions" tone="band" title="Open positions">
        <TintedCards>
          {Object.values(INTERNSHIPS).map(({ path, name, hours, summary }) => (
            <article key={path}>
              <Kicker>Remote · {hours}</Kicker>
              <h3>{name}</h3>
              <p>{summary}</p>
              <Button component={Link} to={path} size="md" aria-label={`Apply Today: ${name}`}>
                Apply Today
              </Button>
            </article>
          ))}
        </TintedCards>
      </Section>
    </>
  );
}
