import type { ReactNode } from "react";
import { Link } from "react-router";
import { REVIEWS_PAGE } from "~/features/admissions/labels";
import type { ReviewSheet, ReviewTask } from "~/features/admissions/steps/case-schemas";
import { scoresInput } from "~/features/admissions/steps/case-schemas";
import { HIGHEST_SCORE } from "~/features/admissions/steps/plan";
import { ApplicationFacts } from "~/features/admissions/ui/case-details";
import { Scores } from "~/features/admissions/ui/steps/scores";
import { Resume } from "~/features/candidates/ui/profile";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { ChoiceField } from "~/ui/forms/choice-field";
import { upTo } from "~/ui/forms/entries";
import { optionsOf } from "~/ui/forms/fields";
import type { FormReply } from "~/ui/forms/submit-form";
import { submitForm, withForm } from "~/ui/forms/submit-form";
import { TextareaField } from "~/ui/forms/textarea-field";
import { Button } from "~/ui/kit/button";
import { Text } from "~/ui/kit/text";
import { Portrait } from "~/ui/person";
import { Columns, PageHeader, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/review";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({
  params,
  context: { api },
}: Route.LoaderArgs): Promise<{ sheet: ReviewSheet; next: ReviewTask | undefined }> {
  const waiting = await api.steps.listOwnReviews({ pageSize: 2 });
  return { sheet: await api.steps.getReview(params), next: waiting.items.find(({ id }) => id !== params.id) };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, withForm(scoresInput, args.context.api.steps.scoreApplication));
}

function ScoreForm({ rubric }: Pick<ReviewSheet, "rubric">): ReactNode {
  const options = optionsOf(upTo(HIGHEST_SCORE).map((index) => String(index + 1)));
  return (
    <ActionForm
      values={Object.fromEntries(rubric.map(({ id }, index) => [`scores[${index}].criterionId`, id]))}
      done="Your scores are in."
    >
      {rubric.map(({ id, name, help }, index) => (
        <ChoiceField key={id} name={`scores[${index}].score`} label={name} description={help} options={options} />
      ))}
      <TextareaField name="comment" label="Comment (optional)" rows={3} />
      <SubmitButton size="md">Give these scores</SubmitButton>
      <Text size="xs" c="dimmed">
        They cannot be changed afterwards.
      </Text>
    </ActionForm>
  );
}

export default function Review({ loaderData: { sheet, next } }: Route.ComponentProps): ReactNode {
  const { id, name, courseName, photoUrl, application, score, scoredAt, reviews } = sheet;
  const side = (
    <Panel key={id} title={scoredAt ? "Scores" : "Your scores"}>
      {scoredAt ? <Scores reviews={reviews} /> : <ScoreForm rubric={sheet.rubric} />}
      {scoredAt && next && (
        <Button component={Link} to={`${REVIEWS_PAGE}/${next.id}`}>
          Next application
        </Button>
      )}
    </Panel>
  );
  return (
    <>
      <PageHeader
        title={name}
        lead={[courseName, score && `Assessment: ${score}`].filter(Boolean).join(" · ")}
        back={{ label: "Your reviews", to: REVIEWS_PAGE }}
      />
      <Columns side={side}>
        <Panel title="Application">
          {photoUrl && <Portrait name={name} photoUrl={photoUrl} size={72} />}
          {application ? (
            <ApplicationFacts application={application} />
          ) : (
            <Text c="dimmed">The school has decided, so it is no longer shown here.</Text>
          )}
        </Panel>
        {application?.resume && <Resume resume={application.resume} />}
      </Columns>
    </>
  );
}
