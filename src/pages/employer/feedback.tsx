import { Text } from "@mantine/core";
import type { ReactNode } from "react";
import { redirect } from "react-router";
import { MAX_RATING, RATINGS } from "~/features/interviews/labels";
import { type FeedbackForm as FeedbackPage, feedbackInput, type Ratings } from "~/features/interviews/schemas";
import { FeedbackForm } from "~/features/interviews/ui/feedback-form";
import { InterviewFacts } from "~/features/interviews/ui/interview-facts";
import { InterviewStatus } from "~/features/interviews/ui/interview-views";
import { Bars } from "~/ui/bars";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Columns, PageHeader, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/feedback";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({ request, context: { api } }: Route.LoaderArgs): Promise<FeedbackPage> {
  const id = new URL(request.url).searchParams.get("interview");
  const page = id ? await api.interviews.getFeedback({ id }) : undefined;
  if (!page?.interview.can.giveFeedback) throw redirect("/scheduledinterviews");
  return page;
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(
    args,
    withForm(feedbackInput, async (input) => {
      await args.context.api.interviews.submitFeedback(input);
      return redirect("/command_center?feedback=sent");
    }),
  );
}

export default function Feedback({ loaderData: { interview, hrUsers, given } }: Route.ComponentProps): ReactNode {
  const names = Object.keys(RATINGS) as (keyof Ratings)[];
  return (
    <>
      <PageHeader
        title={`Feedback on ${interview.candidate.name}`}
        lead="The candidate is told your decision, and never sees your ratings or comments. The school sees all of it."
        back={{ to: "/scheduledinterviews", label: "Interviews" }}
      />
      <Columns
        side={
          <Panel title="Interview" aside={<InterviewStatus interview={interview} />}>
            <InterviewFacts interview={interview} />
          </Panel>
        }
      >
        {given ? (
          <Panel title={`Your ratings, out of ${MAX_RATING}`}>
            <Bars
              caption="Ratings"
              max={MAX_RATING}
              bars={names.map((key) => ({ key, label: RATINGS[key], value: given.ratings[key] }))}
            />
            <Text style={{ whiteSpace: "pre-line" }}>{given.comments}</Text>
          </Panel>
        ) : (
          <Panel>
            <FeedbackForm interview={interview} hrUsers={hrUsers} />
          </Panel>
        )}
      </Columns>
    </>
  );
}
