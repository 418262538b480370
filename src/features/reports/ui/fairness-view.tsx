import type { ReactNode } from "react";
import { Form, Link } from "react-router";
import { STEP_RATES, STEPS, TRAITS } from "~/features/reports/fairness/labels";
import type { FairnessReport, StepFigures, TriedMark } from "~/features/reports/fairness/schemas";
import { queryOf, type ReportFilters } from "~/features/reports/filters";
import { Footnote, Rate, RateMeter } from "~/ui/figures";
import { Button } from "~/ui/kit/button";
import { TextInput } from "~/ui/kit/inputs";
import { Title } from "~/ui/kit/text";
import { DataTable } from "~/ui/lists/data-table";
import { Notice } from "~/ui/notice";
import { Panel } from "~/ui/surfaces";
import { ClosedBatches } from "./closed-batches";
import { Comparisons, LowestRatio } from "./comparison";
import classes from "./comparison.module.css";

interface FairnessProps {
  report: FairnessReport;
  filters: ReportFilters;
  passPercent: number | undefined;
}

const TOO_FEW = "Fewer than 5 people";

const OVERALL = { Selected: ({ selected }: StepFigures) => (selected ? <RateMeter of={selected} /> : TOO_FEW) };

const LOWEST_RATIOS = Object.fromEntries(
  Object.entries(TRAITS).map(([code, label]) => [
    label,
    ({ traits }: StepFigures) =>
      traits.map((comparison) => comparison.trait === code && <LowestRatio key={code} comparison={comparison} />),
  ]),
);

function Tried({ mark }: { mark: TriedMark }): ReactNode {
  const name = `With a pass mark of ${mark.passPercent}%`;
  return (
    <div className={classes.tried}>
      <Title order={3} id="tried">
        {name}
      </Title>
      <DataTable
        caption="The pass mark on each assessment"
        rows={mark.marks.map((row, index) => ({ ...row, id: String(index) }))}
        columns={{
          Assessment: ({ assessment }) => assessment,
          "Pass mark used": ({ passMark, outOf }) => `${passMark} of ${outOf}`,
          "Would be": ({ tried, outOf }) => `${tried} of ${outOf}`,
        }}
      />
      {mark.traits.length > 0 && <Comparisons name={name} figures={mark} />}
    </div>
  );
}

function PassMarks({ report, filters, passPercent }: FairnessProps): ReactNode {
  const chosen = report.passMarks.find((mark) => mark.passPercent === passPercent);
  return (
    <Panel title="What another pass mark would have done">
      <Footnote>
        The same share of the questions for everybody, applied to each person's best attempt.{" "}
        {report.live && "Each trait shows its lowest ratio. "}Nothing is changed, and a pass mark must never differ by
        group.
      </Footnote>
      <div className={classes.matrix}>
        <DataTable
          caption="The assessment at other pass marks"
          rows={report.passMarks.map((mark) => ({ ...mark, id: String(mark.passPercent) }))}
          columns={{
            "Pass mark": ({ id }) => <Link to={`?${queryOf(filters, { passPercent: id })}#tried`}>{id}%</Link>,
            "Would pass": OVERALL.Selected,
            ...(report.live && LOWEST_RATIOS),
          }}
        />
      </div>
      <Form className={classes.try} aria-label="Try a pass mark" data-screen-only preventScrollReset>
        {[...new URLSearchParams(queryOf(filters))].map(([name, value]) => (
          <input key={name} type="hidden" name={name} value={value} />
        ))}
        <TextInput
          {...{ type: "number", min: 0, max: 100, required: true, withAsterisk: false }}
          key={passPercent}
          name="passPercent"
          label="Pass mark, in percent"
          defaultValue={passPercent}
        />
        <Button type="submit" size="md" variant="default">
          {report.live ? "Show every group" : "Try it"}
        </Button>
      </Form>
      {chosen && <Tried mark={chosen} />}
    </Panel>
  );
}

export function FairnessView(props: FairnessProps): ReactNode {
  const { report, filters } = props;
  const reached = Object.keys(STEPS).flatMap((name) =>
    report.steps.filter(({ step, selected }) => step === name && selected?.denominator !== 0),
  );
  const passMarks = Boolean(report.passMarks[0]?.selected?.denominator) && <PassMarks {...props} />;
  if (!report.live) {
    return (
      <>
        <Notice>{report.warning}</Notice>
        <ClosedBatches batches={report.closedBatches} />
        <Panel title="Everybody at each step">
          <DataTable
            caption="Everybody at each step"
            rows={reached.map((figures) => ({ ...figures, id: figures.step }))}
            columns={{ Step: ({ step }) => STEPS[step], Who: ({ step }) => STEP_RATES[step], ...OVERALL }}
          />
        </Panel>
        {passMarks}
      </>
    );
  }
  return (
    <>
      {" "}
      <Notice>{report.warning}</Notice>{" "}
      <Panel title="The lowest ratio at each step">
        <div className={classes.matrix}>
          <DataTable
            caption="The lowest ratio at each step"
            rows={reached.map((figures) => ({ ...figures, id: figures.step }))}
            columns={{ Step: ({ step }) => <a href={`#${step}`}>{STEPS[step]}</a>, ...OVERALL, ...LOWEST_RATIOS }}
          />
        </div>
        <Footnote>
          A ratio is a group's rate over that of the reference, which is the highest group shown and never "Not
          answered". It is flagged below 0.80, the line on each bar. The p-value is Fisher's exact test: how often
          chance alone would give so large a difference. Among this many comparisons, some flags will be chance.
        </Footnote>
        <Footnote>
          Groups under 5 are masked, with as many others as it takes to keep subtraction from revealing them.
          {filters.cohortId &&
            " A cohort holds only people who were admitted, so judge the steps up to admission by dates."}
        </Footnote>
        <Footnote>
          Erased people are in each step's total but in no group, and leave the assessment step. Where a retention
          period has erased unsuccessful applicants, every group looks more successful than it was, so choose later
          dates.
        </Footnote>
      </Panel>
      {reached.map(({ step, ...figures }) => (
        <div key={step} id={step}>
          <Panel title={STEPS[step]} aside={figures.selected ? <Rate of={figures.selected} /> : TOO_FEW}>
            <Footnote>{STEP_RATES[step]}.</Footnote>
            {figures.selected && <Comparisons name={STEPS[step]} figures={figures} />}
          </Panel>
        </div>
      ))}
      {passMarks}{" "}
    </>
  );
}
