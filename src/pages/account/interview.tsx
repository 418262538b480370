import type { ReactNode } from "react";
import { Link, useNavigate } from "react-router";
import { LANDING_PAGES } from "~/features/accounts/landing";
import { CandidateCard } from "~/features/candidates/ui/candidate-card";
import { Background } from "~/features/candidates/ui/profile";
import type { CandidateProfile } from "~/features/candidates/views";
import type { Interview } from "~/features/interviews/schemas";
import { AddToCalendar, EndNotice, InterviewFacts } from "~/features/interviews/ui/interview-facts";
import { InterviewAction, InterviewStatus } from "~/features/interviews/ui/interview-views";
import type { Notes, Room } from "~/features/room/schemas";
import { NotesPanel } from "~/features/room/ui/notes-panel";
import { RoomView } from "~/features/room/ui/room-view";
import { useViewer } from "~/pages/viewer";
import { Trans, t } from "~/platform/macros";
import { fullName } from "~/platform/names";
import { Button } from "~/ui/kit/button";
import { PageHeader, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/interview";

interface InterviewPage {
  interview: Interview;
  room: Room;
  notes: Notes | null;
  profile: CandidateProfile | null;
}

export async function loader({ params, context: { api } }: Route.LoaderArgs): Promise<InterviewPage> {
  const interview = await api.interviews.getInterview(params);
  const room = await api.room.getRoom(params);
  const role = (await api.auth.getSession()).user?.role;
  return {
    interview,
    room,
    notes: role === "student" ? null : await api.room.getNotes(params),
    profile: room.candidate && role === "employer" ? await api.candidates.getProfile(room.candidate) : null,
  };
}

export default function InterviewRoom({
  loaderData: { interview, room, notes, profile },
}: Route.ComponentProps): ReactNode {
  const viewer = useViewer();
  const navigate = useNavigate();
  const { role } = viewer;
  const { id, state, over, can, requirement } = interview;
  const isStudent = role === "student";
  const list = isStudent ? "/student_scheduled_interviews" : "/scheduledinterviews";
  const afterwards = can.giveFeedback ? `/feedback?interview=${id}` : isStudent ? LANDING_PAGES.student : list;
  const details = (
    <Panel title={t`Details`} aside={<InterviewStatus interview={interview} />}>
      <InterviewFacts
        interview={interview}
        more={{ [t`Company`]: isStudent && interview.company, [t`Job location`]: requirement?.location }}
      />
      <EndNotice interview={interview} />
    </Panel>
  );
  const candidate = (
    <>
      {room.candidate && (
        <CandidateCard candidate={room.candidate}>
          {profile && (
            <Button component="a" href={`/candidate_profile?id=${profile.id}`} target="_blank" variant="default">
              <Trans>Whole profile, in a new tab</Trans>
            </Button>
          )}
        </CandidateCard>
      )}
      {profile && <Background profile={profile} />}
    </>
  );
  return (
    <>
      <PageHeader
        title={t`Interview with ${isStudent ? interview.company : interview.candidate.name}`}
        back={{ label: t`Interviews`, to: list }}
      >
        {state === "booked" && !over && <AddToCalendar href={`/api/v1/interviews/${id}/invitation`} />}
        {can.offerAgain && (
          <Button component={Link} to={`/interviews/${id}`} variant="default">
            <Trans>Reschedule or cancel</Trans>
          </Button>
        )}
        <InterviewAction interview={interview} viewer={role} />
      </PageHeader>
      <RoomView
        key={id}
        roomPath={`interviews/${id}`}
        meetingUrl={interview.meetingUrl}
        room={room}
        name={fullName(viewer)}
        onLeave={() => navigate(afterwards)}
        notes={notes && <NotesPanel interviewId={id} notes={notes} />}
        side={isStudent ? details : candidate}
      >
        {!isStudent && details}
      </RoomView>
    </>
  );
}
