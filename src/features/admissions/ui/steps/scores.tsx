import type { ReactNode } from "react";
import { Link } from "react-router";
import { REVIEWS_PAGE } from "~/features/admissions/labels";
import type { CaseReview, ReviewTask } from "~/features/admissions/steps/case-schemas";
import { HIGHEST_SCORE } from "~/features/admissions/steps/plan";
import { Instant } from "~/ui/instant";
import { Text } from "~/ui/kit/text";
import { Line, Lines } from "~/ui/lines";
import { Tag } from "~/ui/tag";
import classes from "./steps.module.css";

const mean = (values: number[]): string => (values.reduce((sum, value) => sum + value, 0) / values.length).toFixed(1);

/** `toolsFor` gives what can be done about one that is not scored yet. */
export function Scores({
  reviews,
  toolsFor,
}: {
  reviews: CaseReview[];
  toolsFor?(review: CaseReview): ReactNode;
}): ReactNode {
  const given = reviews.flatMap(({ scores }) => scores ?? []).map(({ score }) => score);
  return (
    <>
      <Lines label="Reviews">
        {reviews.map((review) => {
          const { id, reviewer, scores, scoredAt, comment } = review;
          return (
            <Line
              key={id}
              title={reviewer ?? "A former colleague"}
              detail={
                scores && (
                  <span className={classes.words}>
                    {[scores.map(({ name, score }) => `${name} ${score}`).join(" · "), comment]
                      .filter(Boolean)
                      .join("\n")}
                  </span>
                )
              }
            >
              <Tag tone={scoredAt ? "good" : "warm"}>
                {scores ? mean(scores.map(({ score }) => score)) : scoredAt ? "Scored" : "To score"}
              </Tag>
              {!scoredAt && toolsFor?.(review)}
            </Line>
          );
        })}
      </Lines>
      {given.length > 0 && (
        <Text size="sm" fw={600}>
          Average: {mean(given)} of {HIGHEST_SCORE}
        </Text>
      )}
      {reviews.some(({ scoredAt, scores }) => scoredAt && !scores) && (
        <Text size="sm" c="dimmed">
          Scores show once you have given your own, or the review is over.
        </Text>
      )}
    </>
  );
}

export function ReviewLines({ items }: { items: ReviewTask[] }): ReactNode {
  return (
    <Lines label="Applications to review">
      {items.map(({ id, name, courseName, assignedAt, scoredAt }) => (
        <Line key={id} title={<Link to={`${REVIEWS_PAGE}/${id}`}>{name}</Link>} detail={courseName}>
          <Text size="sm" c="dimmed">
            {scoredAt ? "Scored" : "Since"} <Instant value={scoredAt ?? assignedAt} as="date" />
          </Text>
        </Line>
      ))}
    </Lines>
  );
}
