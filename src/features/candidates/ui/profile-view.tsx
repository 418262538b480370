import { type ReactNode, useState } from "react";
import type { CandidateProfile } from "~/features/candidates/views";
import { answerFacts } from "~/features/school/ui/answer-facts";
import { msg, Trans, t } from "~/platform/macros";
import { fullName } from "~/platform/names";
import { say } from "~/platform/words";
import { Facts } from "~/ui/facts";
import { Segments } from "~/ui/kit/segments";
import { Text } from "~/ui/kit/text";
import { Notice } from "~/ui/notice";
import { PdfViewer } from "~/ui/pdf-viewer";
import { Person } from "~/ui/person";
import { Columns, Panel } from "~/ui/surfaces";
import { Tags } from "~/ui/tag";
import { AssessedCode } from "./assessed-code";
import classes from "./candidates.module.css";
import { CredentialList } from "./credential-list";
import { Grades } from "./grades";
import { Background, ProfileBanner, Resume } from "./profile";
import { ProjectList } from "./project-list";

const NO_VIDEO = msg`Your browser does not support the video tag.`;

function Video({ url, name }: { url: string; name: string }): ReactNode {
  const [failed, setFailed] = useState(false);
  if (failed) {
    return (
      <Notice>
        <Trans>
          This video cannot be played here. You can still <a href={url}>download it</a>.
        </Trans>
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
      aria-label={t`Video of ${name}`}
      onError={() => setFailed(true)}
    >
      {say(NO_VIDEO)}
    </video>
  );
}

function Introduction({ profile }: { profile: CandidateProfile }): ReactNode {
  const { video, presentation } = profile;
  const [chosen, choose] = useState<"video" | "slides">("video");
  if (!video && !presentation) return null;
  const slides = chosen === "slides" || !video ? presentation : null;
  const toggle = video && presentation && (
    <Segments label={t`Show`} views={{ video: t`Video`, slides: t`Presentation` }} value={chosen} onChange={choose} />
  );
  return (
    <Panel title={t`Introduction`} aside={toggle}>
      {slides && <PdfViewer key={slides.url} url={slides.url} unit="slide" />}
      {slides && (
        <Text component="a" href={slides.url} download size="sm" w="fit-content" c="var(--brand)">
          <Trans>Download presentation</Trans>
        </Text>
      )}
      {!slides && video && <Video key={video.url} url={video.url} name={fullName(profile)} />}
    </Panel>
  );
}

function Mentor({ mentor }: Pick<CandidateProfile, "mentor">): ReactNode {
  if (!mentor) return null;
  return (
    <Panel title={t`Mentor`}>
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
            <Panel title={t`Coursework`}>
              <Grades candidate={profile} />
            </Panel>
            {profile.credentials.length > 0 && (
              <Panel title={t`Confirmed credentials`}>
                <CredentialList credentials={profile.credentials} />
              </Panel>
            )}
            <Panel title={t`Self-declared skills`}>
              {skills.length > 0 && <Tags items={skills} />}
              <Text c="dimmed" size="sm">
                {skills.length > 0 ? t`Not assessed by the school.` : t`No skills`}
              </Text>
            </Panel>
            {profile.profileFields.length > 0 && (
              <Panel title={t`More about them`}>
                <Facts items={answerFacts(profile.profileFields)} />
              </Panel>
            )}
            <Mentor mentor={profile.mentor} />
            <Background profile={profile} />
          </>
        }
      >
        {profile.nameHidden && (
          <Notice title={t`You are hiding names and photos`}>
            <Trans>
              The name, photo, resume, video, presentation, recommendation and links appear once your company sends an
              inquiry.
            </Trans>
          </Notice>
        )}
        <Introduction profile={profile} />
        {projects.length > 0 && (
          <Panel title={t`Projects`}>
            <ProjectList projects={projects} />
          </Panel>
        )}
        <AssessedCode tasks={profile.assessedCode} />
        {!profile.nameHidden && <Resume resume={profile.resume} />}
      </Columns>
    </>
  );
}
