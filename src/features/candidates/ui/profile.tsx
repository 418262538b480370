import { IconDownload } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { RELOCATE_SUMMARY } from "~/features/candidates/labels";
import type { CandidateProfile } from "~/features/candidates/views";
import { labelIn } from "~/platform/choices";
import { Trans, t } from "~/platform/macros";
import { fullName } from "~/platform/names";
import { formatDate } from "~/platform/time";
import { Facts } from "~/ui/facts";
import { Button } from "~/ui/kit/button";
import { Text } from "~/ui/kit/text";
import { PdfViewer } from "~/ui/pdf-viewer";
import { Portrait } from "~/ui/person";
import { PlaceAsRead } from "~/ui/place";
import { useSchool } from "~/ui/school";
import { Panel } from "~/ui/surfaces";
import classes from "./candidates.module.css";
import { WordViewer } from "./word-viewer";

function degreeOf(level: string | null | undefined, field: string | null | undefined): string | null | undefined {
  return level && field ? t`${level} in ${field}` : level || field;
}

interface ProfileProps {
  profile: CandidateProfile;
}

export function ProfileBanner({ profile, children }: ProfileProps & { children?: ReactNode }): ReactNode {
  const name = fullName(profile);
  const relocation = profile.relocate && RELOCATE_SUMMARY[profile.relocate];
  return (
    <Panel>
      <div className={classes.banner}>
        <Portrait name={name} photoUrl={profile.photoUrl} size={88} />
        <div>
          <h2>{name}</h2>
          <Text c="dimmed">{profile.title}</Text>
          {profile.headline && <Text mt={4}>{profile.headline}</Text>}
        </div>
        {children && <div className={classes.bannerActions}>{children}</div>}
      </div>
      <Facts
        items={{
          [t`Desired role`]: profile.desiredRole,
          [t`Cohort`]: profile.cohort,
          [t`Location`]:
            profile.location &&
            (profile.email ? <PlaceAsRead location={profile.location} place={profile.place} /> : profile.location),
          [t`Relocation`]: relocation,
        }}
      />
    </Panel>
  );
}

function years({ start, end }: { start: string | null; end: string | null }): string {
  if (!start) return end ? formatDate(end, "month") : "";
  if (!end && Date.parse(start) > Date.now()) return t`From ${formatDate(start, "month")}`;
  return `${formatDate(start, "month")} – ${end ? formatDate(end, "month") : t`present`}`;
}

export function ExperienceList({ experience }: Pick<CandidateProfile, "experience">): ReactNode {
  return experience.map((job, index) => (
    <details
      key={`${job.company} ${job.title} ${job.start}`}
      name="experience"
      open={index === 0}
      className={classes.entry}
    >
      <summary>
        <strong>{job.title}</strong>
        <span>
          {job.company} · {years(job)}
        </span>
      </summary>
      {job.accomplishments.length === 0 && (
        <p>
          <Trans>- No accomplishments</Trans>
        </p>
      )}
      <ul>
        {[...new Set(job.accomplishments)].map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
    </details>
  ));
}

export function EducationList({ education }: Pick<CandidateProfile, "education">): ReactNode {
  const { lists } = useSchool();
  return education.map((school) => (
    <div key={`${school.institution} ${school.degree} ${school.start}`} className={classes.entry}>
      <strong>
        {degreeOf(school.degreeLevel && labelIn(lists.degreeLevels, school.degreeLevel), school.degree) ||
          school.institution}
      </strong>
      <span>
        {[(school.degreeLevel || school.degree) && school.institution, years(school)].filter(Boolean).join(" · ")}
      </span>
    </div>
  ));
}

export function Background({ profile: { experience, education } }: ProfileProps): ReactNode {
  return (
    <>
      <Panel title={t`Experience`}>
        {experience.length === 0 && (
          <Text c="dimmed">
            <Trans>No Experience</Trans>
          </Text>
        )}
        <ExperienceList experience={experience} />
      </Panel>
      <Panel title={t`Education`}>
        {education.length === 0 && (
          <Text c="dimmed">
            <Trans>None listed</Trans>
          </Text>
        )}
        <EducationList education={education} />
      </Panel>
    </>
  );
}

type ResumeFile = Record<"name" | "contentType" | "url", string> & { pagesUrl?: string | undefined };

function ResumeDownload({ resume }: { resume: ResumeFile }): ReactNode {
  return (
    <Button
      component="a"
      href={resume.url}
      download
      variant="default"
      leftSection={<IconDownload size={17} aria-hidden />}
    >
      <Trans>Download resume</Trans>
    </Button>
  );
}

function ResumePages({ resume }: { resume: ResumeFile }): ReactNode {
  if (resume.contentType === "application/pdf") return <PdfViewer url={resume.url} />;
  if (resume.pagesUrl) return <WordViewer url={resume.pagesUrl} />;
  return (
    <Text c="dimmed">
      <Trans>{resume.name} is a Word document. Download it to read it.</Trans>
    </Text>
  );
}

export function Resume({ resume }: { resume: ResumeFile | null }): ReactNode {
  return (
    <Panel title={t`Resume`} aside={resume && <ResumeDownload resume={resume} />}>
      {resume ? (
        <ResumePages key={resume.url} resume={resume} />
      ) : (
        <Text c="dimmed">
          <Trans>No resume</Trans>
        </Text>
      )}
    </Panel>
  );
}
