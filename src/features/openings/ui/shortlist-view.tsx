import { IconDownload } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { CredentialList } from "~/features/candidates/ui/credential-list";
import { Grades } from "~/features/candidates/ui/grades";
import { ProjectList } from "~/features/candidates/ui/project-list";
import type { ShortlistPage } from "~/features/openings/shortlist-schemas";
import { Trans, t } from "~/platform/macros";
import { fullName } from "~/platform/names";
import { Instant } from "~/ui/instant";
import { Button } from "~/ui/kit/button";
import { Stack } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { Notice } from "~/ui/notice";
import { Person } from "~/ui/person";
import { PageTitle } from "~/ui/school";
import { Tags } from "~/ui/tag";
import classes from "./openings.module.css";

function Shortlisted({ person }: { person: ShortlistPage["people"][number] }): ReactNode {
  const name = fullName(person);
  const { skills, credentials, projects, resumeUrl } = person;
  return (
    <article className={classes.card} aria-label={name}>
      <header>
        <Person
          name={name}
          size={52}
          label={<h2>{name}</h2>}
          detail={[person.title, person.location].filter(Boolean).join(" · ")}
        />
      </header>
      {person.headline && <p>{person.headline}</p>}
      <div className={classes.halves}>
        <Stack gap="xs">
          <h3>
            <Trans>Coursework</Trans>
          </h3>
          <Grades candidate={person} />
        </Stack>
        <Stack gap="xs">
          {credentials.length > 0 && (
            <>
              <h3>
                <Trans>Confirmed credentials</Trans>
              </h3>
              <CredentialList credentials={credentials} />
            </>
          )}
          {skills.length > 0 && (
            <>
              <h3>
                <Trans>Self-declared skills</Trans>
              </h3>
              <Tags items={skills} />
            </>
          )}
          {projects.length > 0 && (
            <>
              <h3>
                <Trans>Projects</Trans>
              </h3>
              <ProjectList projects={projects} />
            </>
          )}
        </Stack>
      </div>
      {resumeUrl && (
        <footer>
          <Button
            component="a"
            href={resumeUrl}
            download
            variant="default"
            leftSection={<IconDownload size={17} aria-hidden />}
          >
            <Trans>Download resume</Trans>
          </Button>
        </footer>
      )}
    </article>
  );
}

export function ShortlistView({ company, message, contact, expiresAt, people }: ShortlistPage): ReactNode {
  const title = t`A shortlist for ${company}`;
  return (
    <div className={classes.shortlist}>
      <PageTitle>{title}</PageTitle>
      <header>
        <h1 tabIndex={-1}>{title}</h1>
        <Text c="dimmed">
          <Trans>
            This link works until <Instant value={expiresAt} as="date" />. Each person can see that your company has
            looked.
          </Trans>
        </Text>
      </header>
      {message && <p className={classes.quote}>{message}</p>}
      {contact && (
        <Notice>
          <Trans>
            To meet any of them, write to {contact.name} at <a href={`mailto:${contact.email}`}>{contact.email}</a>.
          </Trans>
        </Notice>
      )}
      {people.length === 0 && (
        <Notice tone="warm">
          <Trans>Nobody on this list is still available.</Trans>
        </Notice>
      )}
      {people.map((person) => (
        <Shortlisted key={person.id} person={person} />
      ))}
    </div>
  );
}
