import type { ReactNode } from "react";
import { CONCERNS, ENOUGH_TAKERS, formatBand } from "~/features/reports/entrance/labels";
import type { AssessmentFigures, EntranceReport, QuestionFigures } from "~/features/reports/entrance/schemas";
import { formatCount } from "~/platform/ratio";
import { Footnote, Headlines, headlineOf, Rate, RateMeter } from "~/ui/figures";
import { Group } from "~/ui/kit/layout";
import { Text, Title } from "~/ui/kit/text";
import { DataTable } from "~/ui/lists/data-table";
import { Notice } from "~/ui/notice";
import { PageLink } from "~/ui/rights";
import { Panel } from "~/ui/surfaces";
import { Tag } from "~/ui/tag";

const formatStatistic = (value: number | null): string => value?.toFixed(2).replace("-0.00", "0.00") ?? "–";

/** Many questions share a prompt, such as "What does this print?", and differ only in their code. */
function Wording({ number, prompt, snippet }: QuestionFigures): ReactNode {
  return (
    <>
      <Text lineClamp={2} inherit>
        {number}. {prompt}
      </Text>
      {snippet && (
        <Text lineClamp={2} className="mono" size="xs" c="dimmed">
          {snippet}
        </Text>
      )}
    </>
  );
}

function Assessment({ figures, note }: { figures: AssessmentFigures; note: string }): ReactNode {
  const { assessmentId, title, versions, outOf, passMark, passed, meanScore, kr20, questions, bands } = figures;
  const name = `${title}, ${versions.length > 1 ? "versions" : "version"} ${versions.join(", ")}`;
  const concerns = questions.filter(({ concern }) => concern).length;
  return (
    <>
      <Group justify="space-between" mt="sm" style={{ breakAfter: "avoid" }}>
        <Title order={2} id={figures.id}>
          {name}
        </Title>
        <PageLink to={`/admin/admissions/assessments/${assessmentId}`} data-screen-only>
          Edit its questions
        </PageLink>
      </Group>
      {passed.denominator < ENOUGH_TAKERS && (
        <Notice tone="warm">With fewer than {ENOUGH_TAKERS} people, these figures are mostly chance.</Notice>
      )}
      <Headlines
        items={[
          headlineOf("Passed", passed, "first attempts"),
          { label: "Mean score", value: meanScore.toFixed(1), basis: `of ${outOf}, with a pass at ${passMark}` },
          {
            label: "Reliability (KR-20)",
            value: formatStatistic(kr20),
            basis: kr20 === null ? "Needs two questions, and scores that differ" : "0.70 or more is the usual aim",
          },
          { label: "Questions to look at", value: formatCount(concerns), basis: `of ${outOf} that count` },
        ]}
      />
      <Panel>
        <Title order={3}>How each score band went on</Title>
        <DataTable
          caption={`Score bands of ${name}`}
          rows={bands.map((band) => ({ ...band, id: String(band.from) }))}
          columns={{
            Score: (band) => (
              <Group gap={8}>
                {formatBand(band)} {band.from === passMark && <Tag>Pass mark</Tag>}
              </Group>
            ),
            People: ({ takers }) => <Rate of={takers} />,
            Admitted: ({ admitted }) => <Rate of={admitted} />,
            Graduated: ({ graduated }) => (graduated.rate === null ? "–" : <RateMeter of={graduated} />),
            "Hired, of graduates": ({ hired }) => (hired.rate === null ? "–" : <RateMeter of={hired} />),
          }}
        />
        <Footnote>{note} Those still in training are left out, and recent graduates may yet be hired.</Footnote>
      </Panel>
      <Panel>
        <Title order={3}>Each question</Title>
        <DataTable
          caption={`Questions of ${name}`}
          rows={questions}
          wide="Question"
          columns={{
            Question: Wording,
            "Difficulty (got it right)": ({ difficulty }) => <RateMeter of={difficulty} />,
            Discrimination: ({ discrimination, concern }) => (
              <Group gap={8} wrap="nowrap">
                {formatStatistic(discrimination)} {concern && <Tag tone="warm">{CONCERNS[concern]}</Tag>}
              </Group>
            ),
          }}
        />
        <Footnote>
          Discrimination is the correlation between getting this question right and the score on the others. Near 0, the
          question says little about a person. Well below 0, stronger candidates miss it more often, as they do when the
          key is wrong.
        </Footnote>
      </Panel>
    </>
  );
}

export function EntranceView({ report: { assessments, note } }: { report: EntranceReport }): ReactNode {
  return (
    <>
      {assessments.length > 1 && (
        <Panel title="Assessments">
          <DataTable
            caption="Assessments"
            rows={assessments}
            columns={{
              Assessment: ({ id, title }) => <a href={`#${id}`}>{title}</a>,
              Versions: ({ versions }) => versions.join(", "),
              "Passed at the first attempt": ({ passed }) => <RateMeter of={passed} />,
              "Reliability (KR-20)": ({ kr20 }) => formatStatistic(kr20),
            }}
          />
        </Panel>
      )}
      {assessments.map((figures) => (
        <Assessment key={figures.id} figures={figures} note={note} />
      ))}
    </>
  );
}
