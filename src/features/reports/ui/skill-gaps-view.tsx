import type { ReactNode } from "react";
import { MAX_RATING, RATINGS } from "~/features/interviews/labels";
import { LOW_RATING } from "~/features/reports/skill-gaps/labels";
import type { ProgrammeGaps } from "~/features/reports/skill-gaps/schemas";
import { formatCount, formatRate } from "~/platform/ratio";
import { Footnote, Meter, Rate, RateMeter } from "~/ui/figures";
import { Text, Title } from "~/ui/kit/text";
import { DataTable } from "~/ui/lists/data-table";
import { Panel } from "~/ui/surfaces";

/** Employers type what they like, so the list has a long tail. */
const MOST_SKILLS = 25;

function Skills({ name, skills }: ProgrammeGaps): ReactNode {
  if (skills.length === 0) return <Footnote>No requirement that the filters match names a skill.</Footnote>;
  return (
    <>
      <DataTable
        caption={`Skills asked of ${name}`}
        rows={skills.slice(0, MOST_SKILLS).map((row) => ({ ...row, id: row.skill }))}
        columns={{
          Skill: ({ skill }) => <strong>{skill}</strong>,
          Gap: ({ gap }) => <strong>{formatRate(gap)}</strong>,
          Openings: ({ openings }) => formatCount(openings),
          "Requirements that ask": ({ asked }) => <RateMeter of={asked} warm />,
          "Students who have it": ({ have }) => <RateMeter of={have} />,
          "Graded or tested in it": ({ earned }) => <Rate of={earned} stacked />,
        }}
      />
      <Footnote>
        The gap is how often a requirement and a student, picked at random, would miss each other on this skill.
        Students have a skill if they list it, have a coursework grade in it or passed a coding task in it.
        {skills.length > MOST_SKILLS &&
          ` These are the ${MOST_SKILLS} widest gaps. The CSV file has all ${skills.length}.`}
      </Footnote>
    </>
  );
}

function Ratings({ name, ratings }: ProgrammeGaps): ReactNode {
  if (ratings.length === 0) return <Footnote>No interview feedback matches the filters.</Footnote>;
  return (
    <DataTable
      caption={`Interview ratings of ${name}`}
      rows={ratings.map((row) => ({ ...row, id: row.rating }))}
      columns={{
        Rating: ({ rating }) => RATINGS[rating],
        [`Mean, from 0 to ${MAX_RATING}`]: ({ mean, points, low }) => (
          <Meter share={mean / MAX_RATING} warm={mean === ratings[0]?.mean && mean !== ratings.at(-1)?.mean}>
            <span>
              <strong>{mean.toFixed(2)}</strong>{" "}
              <Text span size="xs" c="dimmed" ml={4}>
                {formatCount(points)} points from {formatCount(low.denominator)}{" "}
                {low.denominator === 1 ? "form" : "forms"}
              </Text>
            </span>
          </Meter>
        ),
        [`Rated ${LOW_RATING} or less`]: ({ low }) => <Rate of={low} />,
      }}
    />
  );
}

export function SkillGapsView({ programmes }: { programmes: ProgrammeGaps[] }): ReactNode {
  return programmes.map((programme) => (
    <Panel key={programme.course} title={programme.name}>
      <Title order={3}>Skills, the widest gap first</Title>
      <Skills {...programme} />
      <Title order={3}>Interview ratings, the weakest first</Title>
      <Ratings {...programme} />
    </Panel>
  ));
}
