import type { ReactNode } from "react";
import { Link } from "react-router";
import { gradesOf } from "~/features/candidates/grade-sheet";
import { RELOCATE_SUMMARY } from "~/features/candidates/labels";
import { NOT_GRADED } from "~/features/candidates/ui/grades";
import { EducationList } from "~/features/candidates/ui/profile";
import type { CandidateProfile } from "~/features/candidates/views";
import { hirePath, profilePath } from "~/features/talent/paths";
import type { Match } from "~/features/talent/schemas";
import { fullName } from "~/platform/names";
import { say } from "~/platform/words";
import { Button } from "~/ui/kit/button";
import { Person } from "~/ui/person";
import { Tag, Tags } from "~/ui/tag";
import { Reasons, Score } from "./reasons";
import classes from "./talent.module.css";

export type Compared = CandidateProfile & { match: Match | undefined };

type Row = [heading: string, cell: (person: Compared) => ReactNode];

function gradeRows(people: Compared[]): Row[] {
  const labels = [...new Set(people.flatMap((person) => [...gradesOf(person).keys()]))];
  return labels.map((label) => {
    const gradeOf = (person: Compared): number | null | undefined => gradesOf(person).get(label);
    const given = people.flatMap((person) => gradeOf(person) ?? []);
    const highest = new Set(given).size > 1 ? Math.max(...given) : undefined;
    const cell = (person: Compared): ReactNode => {
      const grade = gradeOf(person);
      if (grade === undefined) return <span className={classes.absent}>Not in their program</span>;
      return (
        <>
          {grade ?? say(NOT_GRADED)} {grade === highest && <Tag tone="good">Highest</Tag>}
        </>
      );
    };
    return [label, cell];
  });
}

function codeSummary({ assessedCode }: Compared): ReactNode {
  const tested = assessedCode.filter(({ testsRun }) => testsRun > 0);
  const passed = tested.filter(({ testsRun, testsPassed }) => testsPassed === testsRun);
  return tested.length > 0 && `${passed.length} of ${tested.length} handed in passed every test`;
}

const MATCH_ROWS: Row[] = [
  ["Match", ({ match }) => match && <Score match={match} />],
  ["Why", ({ match }) => match && <Reasons reasons={match.reasons} />],
];

const PROFILE_ROWS: Row[] = [
  ["Coding tasks", codeSummary],
  ["Self-declared skills", ({ skills }) => skills.length > 0 && <Tags items={skills} />],
  ["Cohort", ({ cohort }) => cohort],
  ["Location", ({ location }) => location],
  ["Relocation", ({ relocate }) => relocate && RELOCATE_SUMMARY[relocate]],
  ["Latest job", ({ experience: [job] }) => job && `${job.title}, ${job.company}`],
  ["Education", ({ education }) => education.length > 0 && <EducationList education={education} />],
];

export function ComparisonTable({
  people,
  requirementId,
}: {
  people: Compared[];
  requirementId: string | undefined;
}): ReactNode {
  const inquire = ({ id }: Compared): ReactNode => (
    <Button component={Link} to={hirePath(id, requirementId)} size="xs">
      Submit Hiring Request
    </Button>
  );
  const rows: Row[] = [
    ...(requirementId ? MATCH_ROWS : []),
    ...gradeRows(people),
    ...PROFILE_ROWS,
    ["Next step", inquire],
  ];
  return (
    <div className={classes.comparison}>
      <table aria-label="Candidates side by side" data-people={people.length}>
        <thead>
          <tr>
            <td />
            {people.map((person) => (
              <th key={person.id} scope="col">
                <Person
                  name={fullName(person)}
                  photoUrl={person.photoUrl}
                  label={<Link to={profilePath(person.id, requirementId)}>{fullName(person)}</Link>}
                  detail={person.title}
                />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([heading, cell], position) => (
            <tr key={position}>
              <th scope="row">
                <span>{heading}</span>
              </th>
              {people.map((person) => (
                <td key={person.id}>{cell(person) || <span className={classes.absent}>None given</span>}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
