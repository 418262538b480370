import { IconPrinter } from "@tabler/icons-react";
import { type ReactNode, useState } from "react";
import { Form, Link } from "react-router";
import { BACKWARD_PERIOD, type Framing, filtersInWords, queryOf } from "~/features/reports/filters";
import { campusOptions } from "~/features/school/ui/cohort-options";
import { formatDate } from "~/platform/time";
import { Button } from "~/ui/kit/button";
import { Select, TextInput } from "~/ui/kit/inputs";
import { ExportButtons } from "~/ui/lists/export-button";
import { Results } from "~/ui/lists/pager";
import { useSchool } from "~/ui/school";
import { SectionTabs } from "~/ui/section-tabs";
import { PageHeader } from "~/ui/surfaces";
import classes from "./report-frame.module.css";

const REPORTS = [
  { label: "Funnel", to: "/admin/reports" },
  { label: "Outcomes", to: "/admin/reports/outcomes" },
  { label: "Funders", to: "/admin/reports/funder" },
  { label: "Fairness", to: "/admin/reports/fairness" },
  { label: "Entrance test", to: "/admin/reports/entrance-test" },
  { label: "What employers miss", to: "/admin/reports/skill-gaps" },
];

interface ReportFrameProps {
  title: string;
  lead: string;
  framing: Framing;
  /** What the dates select by, such as "Cohort's last day". */
  datesOf: string;
  /** The address of the CSV export, which is given the filters and `keep`. */
  csv: string;
  /** The report's own parameters, which outlast a change of filters. */
  keep?: Record<string, string>;
  back?: { to: string; label: string };
  actions?: ReactNode;
  children: ReactNode;
}

function FilterForm({
  framing,
  datesOf,
  keep = {},
}: Pick<ReportFrameProps, "framing" | "datesOf" | "keep">): ReactNode {
  const { filters, choices, refusedTo, grants = [] } = framing;
  const [course, setCourse] = useState(filters.course ?? "");
  const cohorts = choices.programmes
    .filter(({ code }) => !course || code === course)
    .map(({ code, name }) => ({
      group: name,
      items: choices.cohorts.filter((one) => one.course === code).map((one) => ({ value: one.id, label: one.name })),
    }));
  const day = { type: "date", min: "1900-01-01", max: "2199-12-31" };
  return (
    <Form className={classes.filters} aria-label="Filters" data-screen-only preventScrollReset>
      {grants.length > 0 && (
        <Select
          name="grantId"
          label="Grant"
          defaultValue={filters.grantId}
          data={[{ value: "", label: "Everybody" }, ...grants.map(({ id, name }) => ({ value: id, label: name }))]}
        />
      )}
      <Select
        name="course"
        label="Program"
        value={course}
        onChange={(event) => setCourse(event.currentTarget.value)}
        data={[
          { value: "", label: "All programs" },
          ...choices.programmes.map(({ code, name }) => ({ value: code, label: name })),
        ]}
      />
      {choices.campuses.length > 0 && (
        <Select
          name="campusId"
          label="Campus"
          defaultValue={filters.campusId}
          data={[{ value: "", label: "All campuses" }, ...campusOptions(choices.campuses)]}
        />
      )}
      <Select
        name="cohortId"
        label="Cohort"
        defaultValue={filters.cohortId}
        data={[{ value: "", label: "All cohorts" }, ...cohorts]}
      />
      <TextInput {...day} name="from" label={`${datesOf} from`} defaultValue={filters.from} />
      <TextInput
        {...day}
        name="to"
        label="Through"
        defaultValue={refusedTo ?? filters.to}
        error={refusedTo && BACKWARD_PERIOD}
      />
      {Object.entries(keep).map(([name, value]) => (
        <input key={name} type="hidden" name={name} value={value} />
      ))}
      <div className={classes.apply}>
        <Button type="submit" size="md">
          Apply
        </Button>
        {queryOf(filters) && <Link to={`?${queryOf({}, keep)}`}>Clear</Link>}
      </div>
    </Form>
  );
}

/** What every report shares: tabs, filters, export and printing. On paper the filters become a line of words. */
export function ReportFrame({
  title,
  lead,
  framing,
  datesOf,
  csv,
  keep,
  back,
  actions,
  children,
}: ReportFrameProps): ReactNode {
  const query = queryOf(framing.filters);
  return (
    <>
      <PageHeader title={title} lead={lead} back={back}>
        <Button variant="default" leftSection={<IconPrinter size={17} aria-hidden />} onClick={() => window.print()}>
          Print
        </Button>
        <ExportButtons href={`${csv}?${queryOf(framing.filters, keep)}`} />
        {actions}
      </PageHeader>
      {!back && (
        <SectionTabs label="Reports" tabs={REPORTS.map(({ label, to }) => ({ label, to: `${to}?${query}` }))} />
      )}
      <FilterForm key={query} framing={framing} datesOf={datesOf} keep={keep} />
      <p className={classes.onPaper}>
        {filtersInWords(framing, datesOf)}
        <br />
        {useSchool().name}, as of {formatDate(framing.choices.today)}
      </p>
      <Results>{children}</Results>
    </>
  );
}
