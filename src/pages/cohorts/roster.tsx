import { type ReactNode, useState } from "react";
import { redirect } from "react-router";
import { recordPath } from "~/features/candidates/paths";
import { NOT_GRADED } from "~/features/candidates/ui/grades";
import { SEATING } from "~/features/records/labels";
import type { Cohort } from "~/features/school/schemas";
import { cohortEdit } from "~/features/school/schemas";
import type { Campus } from "~/features/school/setting-schemas";
import type { RosterEntry } from "~/features/training/roster-schemas";
import { type Instructor, instructorInput } from "~/features/training/schemas";
import { CohortDetails } from "~/features/training/ui/cohort-details";
import { CohortHeader } from "~/features/training/ui/cohort-header";
import { EndingNote, EnrolmentActions, EnrolmentTag } from "~/features/training/ui/enrolment-actions";
import { GraduationDialog } from "~/features/training/ui/graduation-dialog";
import { Concerns, EmptyRoster, ROSTER_FILTERS } from "~/features/training/ui/roster-parts";
import { byId } from "~/platform/fields";
import { LIMITS } from "~/platform/limits";
import { fullName } from "~/platform/names";
import { say } from "~/platform/words";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Text } from "~/ui/kit/text";
import { DataTable } from "~/ui/lists/data-table";
import { ExportButton } from "~/ui/lists/export-button";
import { ListView } from "~/ui/lists/list-view";
import { loadAll } from "~/ui/lists/listing";
import { Notice } from "~/ui/notice";
import { Person } from "~/ui/person";
import { PageButton, PageLink, useMay } from "~/ui/rights";
import { Tag } from "~/ui/tag";
import { useMoney } from "~/ui/use-money";
import type { Route } from "./+types/roster";
import { enrolmentForms } from "./enrolment-forms";
import { loadRoster, type RosterListing } from "./roster-listing";

export { clientAction } from "~/ui/forms/client-action";

interface RosterPage extends RosterListing {
  instructors: Instructor[];
  enrolled: RosterEntry[];
  cohorts: Cohort[];
  campuses: Campus[];
}

export async function loader(args: Route.LoaderArgs): Promise<RosterPage> {
  const { training } = args.context.api;
  const listing = await loadRoster(args);
  const { id, course } = listing.cohort;
  return {
    ...listing,
    campuses: (await args.context.api.school.listCampuses()).items,
    instructors: (await training.listInstructors({ id })).items,
    enrolled: (await training.getRoster({ id, status: "enrolled", pageSize: LIMITS.pageSize })).items,
    cohorts: await loadAll((paging) => training.listCohorts({ course, ...paging })),
  };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { training } = args.context.api;
  return submitForm(args, {
    ...enrolmentForms(args.context),
    cohort: withForm(cohortEdit, training.editCohort),
    instructor: withForm(instructorInput, training.assignInstructor),
    delete: withForm(byId, async (input) => {
      await training.deleteCohort(input);
      return redirect("/cohorts");
    }),
  });
}

function Paid({ status, paidCents, balanceCents }: RosterEntry): ReactNode {
  const formatCents = useMoney();
  // Past students are often imported, and paid before the school kept its books here.
  if (paidCents == null && !balanceCents) return <Tag>{status === "enrolled" ? "Nothing owed" : "None recorded"}</Tag>;
  return (
    <>
      <div>{paidCents == null ? "Not yet" : formatCents(paidCents)}</div>
      {balanceCents && <Tag tone="warm">{formatCents(balanceCents)} to go</Tag>}
    </>
  );
}

export default function Roster({
  loaderData: { cohort, list, instructors, enrolled, cohorts, campuses },
}: Route.ComponentProps): ReactNode {
  const may = useMay();
  const [graduation, setGraduation] = useState({ count: 0, left: 0 });
  // The notice goes once anybody is enrolled again.
  const graduated = cohort.stillEnrolled > graduation.left ? 0 : graduation.count;
  const pageOf = ({ candidateId }: RosterEntry): string =>
    may("people.read") ? recordPath(candidateId) : `/cohorts/${cohort.id}/students/${candidateId}`;
  return (
    <>
      <CohortHeader cohort={cohort}>
        <ExportButton from={`/api/v1/cohorts/${cohort.id}/roster/export`} />
        {may("seats.manage") && cohort.phase !== "upcoming" && enrolled.length > 0 && (
          <GraduationDialog
            cohort={cohort}
            enrolled={enrolled}
            onDone={(count) => setGraduation({ count, left: cohort.stillEnrolled - count })}
          />
        )}
        {may("admissions.decide") && cohort.phase !== "finished" && (
          <PageButton to={`/admin_view_candidates?course=${cohort.course}&${SEATING}=${cohort.id}`}>
            Add students
          </PageButton>
        )}
      </CohortHeader>
      {graduated > 0 && (
        <Notice
          tone="good"
          title={graduated === 1 ? "1 student has graduated" : `${graduated} students have graduated`}
        >
          <PageLink to={`/admin_view_candidates?cohortId=${cohort.id}&role=CAS`}>
            See who is available to employers
          </PageLink>
        </Notice>
      )}
      <CohortDetails cohort={cohort} instructors={instructors} campuses={campuses} editable={may("cohorts.manage")} />
      <ListView
        list={list}
        searchLabel="Search by name or email"
        filters={ROSTER_FILTERS}
        empty={
          <EmptyRoster>
            {may("admissions.decide") ? (
              <>
                Admit people from the <PageLink to="/admin/admissions">queue</PageLink>, tick them in the candidate
                list, or <PageLink to="/admin/candidates/import">import a spreadsheet</PageLink> that names this cohort.
              </>
            ) : undefined}
          </EmptyRoster>
        }
      >
        <DataTable
          caption="Roster"
          rows={list.items}
          columns={{
            Student: (row) => (
              <Person
                name={fullName(row)}
                label={<PageLink to={pageOf(row)}>{fullName(row)}</PageLink>}
                detail={row.email}
              />
            ),
            Enrollment: (row) => (
              <>
                <EnrolmentTag status={row.status} />
                <EndingNote seat={row} />
              </>
            ),
            "Overall grade": ({ overall, concerns }) => (
              <>
                {overall ?? (
                  <Text size="sm" c="dimmed">
                    {say(NOT_GRADED)}
                  </Text>
                )}
                <Concerns concerns={concerns} />
              </>
            ),
            Attendance:
              list.items.some((row) => row.attendancePercent !== null) &&
              (({ attendancePercent }) => attendancePercent !== null && `${attendancePercent}%`),
            Paid:
              may("payments.read") &&
              (!cohort.isFree || list.items.some((row) => row.paidCents || row.balanceCents)) &&
              ((row) => <Paid {...row} />),
            Mentor: list.items.some((row) => row.mentor) && (({ mentor }) => mentor),
            Actions:
              may("seats.manage", "payments.manage") &&
              ((row) => (
                <EnrolmentActions
                  seat={{ ...row, cohort, course: cohort.course }}
                  name={fullName(row)}
                  cohorts={cohorts}
                />
              )),
          }}
        />
      </ListView>
    </>
  );
}
