import type { ReactNode } from "react";
import { Link, redirect } from "react-router";
import {
  decisionInput,
  type FeedbackForm as FeedbackPage,
  feedbackInput,
  type GivenFeedback,
  type Ratings,
} from "~/features/interviews/feedback/schemas";
import { MAX_RATING, PROCESS_STATES, RATINGS } from "~/features/interviews/labels";
import { DecisionForm, FeedbackForm } from "~/features/interviews/ui/feedback-form";
import { InterviewFacts } from "~/features/interviews/ui/interview-facts";
import { InterviewStatus } from "~/features/interviews/ui/interview-views";
import { byId } from "~/platform/fields";
import { formatDate } from "~/platform/time";
import { Bars } from "~/ui/bars";
import { ConfirmDialog } from "~/ui/confirm-dialog";
import { Facts } from "~/ui/facts";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Button } from "~/ui/kit/button";
import { Text } from "~/ui/kit/text";
import { Notice } from "~/ui/notice";
import { Columns, PageHeader, Panel } from "~/ui/surfaces";
import { Tag } from "~/ui/tag";
import type { Route } from "./+types/feedback";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({ request, context: { api } }: Route.LoaderArgs): Promise<FeedbackPage> {
  const id = new URL(request.url).searchParams.get("interview");
  const page = id ? await api.interviews.getFeedback({ id }) : undefined;
  if (!page?.interview.can.giveFeedback) throw redirect("/scheduledinterviews");
  return page;
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { interviews } = args.context.api;
  const decided = redirect("/command_center?feedback=sent");
  return submitForm(args, {
    feedback: withForm(feedbackInput, async (input) => {
      await interviews.submitFeedback(input);
      // A colleague stays, and can now read what the others thought.
      return (await interviews.getFeedback(input)).leads ? decided : {};
    }),
    decision: withForm(decisionInput, async (input) => {
      await interviews.settleDecision(input);
      return decided;
    }),
    noShow: withForm(byId, async (input) => {
      await interviews.recordNoShow(input);
      return redirect("/scheduledinterviews?state=no_show");
    }),
  });
}

function Given({ title, given }: { title: string; given: GivenFeedback }): ReactNode {
  const { deciding, decision, ratings, comments, handedTo, newMeeting } = given;
  const names = Object.keys(RATINGS) as (keyof Ratings)[];
  return (
    <Panel
      title={title}
      aside={
        <Tag tone={decision === "Accepted" ? "good" : "neutral"}>
          {deciding ? "Decision" : "Recommends"}: {decision}
        </Tag>
      }
    >
      <Bars
        caption={`${title}, out of ${MAX_RATING}`}
        max={MAX_RATING}
        bars={names.map((key) => ({ key, label: RATINGS[key], value: ratings[key] }))}
      />
      {comments && <Text style={{ whiteSpace: "pre-line", overflowWrap: "anywhere" }}>{comments}</Text>}
      {(handedTo || newMeeting) && (
        <Facts items={{ "Next steps are with": handedTo, "Next round from": newMeeting && formatDate(newMeeting) }} />
      )}
    </Panel>
  );
}

function NoShowButton({ interview: { id, candidate } }: Pick<FeedbackPage, "interview">): ReactNode {
  return (
    <ConfirmDialog
      intent="noShow"
      values={{ id }}
      question={`Did ${candidate.name} not come?`}
      done="Their absence is recorded."
      confirmLabel="Record it"
      trigger={(open) => (
        <Button variant="default" onClick={open}>
          Record a no-show
        </Button>
      )}
    >
      The candidate is told, and this does not count as an interview. You can invite them again.
    </ConfirmDialog>
  );
}

export default function Feedback({ loaderData: page }: Route.ComponentProps): ReactNode {
  const { interview, leads, begun, given, others } = page;
  const decider = leads ? "your decision" : `the decision of ${interview.interviewer.name}`;
  return (
    <>
      <PageHeader
        title={`Feedback on ${interview.candidate.name}`}
        lead={`The candidate is told ${decider}, and never sees ratings or comments. The panel and the school see all of it.`}
        back={{ to: "/scheduledinterviews", label: "Interviews" }}
      >
        {leads && begun && interview.state === "booked" && <NoShowButton interview={interview} />}
        {leads && (interview.process === "accepted" || interview.process === "offered") && (
          <Button component={Link} to="/offers">
            Go to offers
          </Button>
        )}
      </PageHeader>
      {!begun && interview.state === "booked" && !given && (
        <Notice tone="warm" title="This interview has not begun yet">
          {leads
            ? "Submitting now cancels the meeting for everybody, and tells the candidate your decision. "
            : "Feedback can be submitted only once. "}
          If you have not met yet, leave this as a draft.
        </Notice>
      )}
      {interview.state === "no_show" && (
        <Notice tone="warm" title="On record as a no-show">
          If you did meet after all, your feedback corrects that. Otherwise you can{" "}
          <Link to={`/Hire_Candidates_Now?id=${interview.candidate.id}`}>invite them again</Link>.
        </Notice>
      )}
      <Columns
        key={interview.id}
        side={
          <Panel title="Interview" aside={<InterviewStatus interview={interview} />}>
            <InterviewFacts
              interview={interview}
              more={{ "Over all rounds": interview.process && PROCESS_STATES[interview.process] }}
            />
            <Link to={`/interview/${interview.id}`}>Open the interview and your notes</Link>
          </Panel>
        }
      >
        {given ? (
          <Given
            title={
              leads && given.author !== interview.interviewer.name ? `Feedback from ${given.author}` : "Your feedback"
            }
            given={given}
          />
        ) : (
          <Panel>
            <FeedbackForm page={page} />
          </Panel>
        )}
        {interview.can.settle && (
          <Panel title="Ready to decide?">
            <DecisionForm page={page} />
          </Panel>
        )}
        {others.map((other) => (
          <Given key={other.author} title={`Feedback from ${other.author}`} given={other} />
        ))}
      </Columns>
    </>
  );
}
