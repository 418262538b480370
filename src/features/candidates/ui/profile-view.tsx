import { SegmentedControl, Text } from "@mantine/core";
import { IconExternalLink } from "@tabler/icons-react";
import { type ReactNode, useState } from "react";
import type { CandidateProfile } from "~/features/candidates/views";
import { answerFacts } from "~/features/school/ui/answer-facts";
import { fullName } from "~/platform/names";
import { PdfViewer } from "~/ui/pdf-viewer";
import { Person } from "~/ui/person";
import { Columns, Facts, Notice, Panel, Tags } from "~/ui/surfaces";
import { AssessedCode } from "./assessed-code";
import classes from "./candidates.module.css";
import { Grades } from "./grades";
import { Background, ProfileBanner, Resume } from "./profile";

const NO_VIDEO = "Your browser does not support the video tag.";

function Video({ url, name }: { url: string; name: string }): ReactNode {
  const [failed, setFailed] = useState(false);
  if (failed) {
    return (
      <Notice>
        This video cannot be played here. You can still <a href={url}>download it</a>.
      </Notice>
    );
  }
  return (
    // biome-ignore lint/a11y/useMediaCaption: students upload no captions; the profile says the same in text
    <video
      className={classes.video}
      src={url}
      controls
      playsInline
      preload="metadata"
      aria-label={`Video of ${name}`}
      onError={() => setFailed(true)}
    >
      {NO_VIDEO}
    </video>
  );
}

function Introduction({ profile }: { profile: CandidateProfile }): ReactNode {
  const { video, presentation } = profile;
  const [chosen, choose] = useState("Video");
  if (!video && !presentation) return null;
  const slides = chosen === "Presentation" || !video ? presentation : null;
  const toggle = video && presentation && (
    <SegmentedControl aria-label="Show" data={["Video", "Presentation"]} value={chosen} onChange={choose} />
  );
  return (
    <Panel title="Introduction" aside={toggle}>
      {slides && <PdfViewer key={slides.url} url={slides.url} unit="slide" />}
      {slides && (
        <Text component="a" href={slides.url} download size="sm" w="fit-content" c="var(--brand)">
          Download presentation
        </Text>
      )}
      {!slides && video && <Video key={video.url} url={video.url} name={fullName(profile)} />}
    </Panel>
  );
}

export function ProjectList({ projects }: Pick<CandidateProfile, "projects">): ReactNode {
  return projects.map(({ name, description, url }, position) => (
    <div key={position} className={classes.entry}>
      <strong>{name}</strong>
      {description && <p className={classes.prose}>{description}</p>}
      {url && (
        <a href={url} target="_blank" rel="noreferrer nofollow ugc" className={classes.outward}>
          {url.replace(/^https?:\/\/|\/$/g, "")}{" "}
          <IconExternalLink size={14} role="img" aria-label="(opens in a new tab)" />
        </a>
      )}
    </div>
  ));
}

function Mentor({ mentor }: Pick<CandidateProfile, "mentor">): ReactNode {
  if (!mentor) return null;
  return (
    <Panel title="Mentor">
      <Person name={mentor.name} photoUrl={mentor.photoUrl} detail={mentor.title} size={48} />
      {mentor.recommendation && <blockquote className={classes.recommendation}>{mentor.recommendation}</blockquote>}
    </Panel>
  );
}

/** What an employer sees of a candidate, and the student's preview of it. `children` are the employer's actions. */
export function ProfileView({ profile, children }: { profile: CandidateProfile; children?: ReactNode }): ReactNode {
  const { skills, projects } = profile;
  return (
    <>
      <ProfileBanner profile={profile}>{children}</ProfileBanner>
      <Columns
        sideFirst
        side={
          <>
            <Panel title="Coursework">
              <Grades candidate={profile} />
            </Panel>
            <Panel title="Self-declared skills">
              {skills.length > 0 && <Tags items={skills} />}
              <Text c="dimmed" size="sm">
                {skills.length > 0 ? "Not assessed by the school." : "No skills"}
              </Text>
            </Panel>
            {profile.profileFields.length > 0 && (
              <Panel title="More about them">
                <Facts items={answerFacts(profile.profileFields)} />
              </Panel>
            )}
            <Mentor mentor={profile.mentor} />
            <Background profile={profile} />
          </>
        }
      >
        {profile.nameHidden && (
          <Notice title="You are hiding names and photos">
            The name, photo, resume, video, presentation, recommendation and links appear once your company sends an
            inquiry.
          </Notice>
        )}
        <Introduction profile={profile} />
        {projects.length > 0 && (
          <Panel title="Projects">
            <ProjectList projects={projects} />
          </Panel>
        )}
        <AssessedCode tasks={profile.assessedCode} />
        {!profile.nameHidden && <Resume resume={profile.resume} />}
      </Columns>
    </>
  );
}
