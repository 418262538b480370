import { Button, Text } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { Link, redirect } from "react-router";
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
import { useViewer } from "~/pages/visit";
import { byId } from "~/platform/fields";
import { LIMITS } from "~/platform/limits";
import { fullName } from "~/platform/names";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { DataTable } from "~/ui/lists/data-table";
import { ExportButton } from "~/ui/lists/export-button";
import { ListView } from "~/ui/lists/list-view";
import { loadAll } from "~/ui/lists/listing";
import { Person } from "~/ui/person";
import { useMoney } from "~/ui/school";
import { Notice, Tag } from "~/ui/surfaces";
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
  if (paidCents == null) return status === "enrolled" ? <Tag tone="warm">Not yet</Tag> : <Tag>None recorded</Tag>;
  return (
    <>
      <div>{formatCents(paidCents)}</div>
      {balanceCents && <Tag tone="warm">{formatCents(balanceCents)} to go</Tag>}
    </>
  );
}

export default function Roster({
  loaderData: { cohort, list, instructors, enrolled, cohorts, campuses },
}: Route.ComponentProps): ReactNode {
  const isAdmin = useViewer().role === "admin";
  const [graduation, setGraduation] = useState({ count: 0, left: 0 });
  // The notice goes once anybody is enrolled again.
  const graduated = cohort.stillEnrolled > graduation.left ? 0 : graduation.count;
  const pageOf = ({ candidateId }: RosterEntry): string =>
    isAdmin ? recordPath(candidateId) : `/cohorts/${cohort.id}/students/${candidateId}`;
  return (
    <>
      <CohortHeader cohort={cohort}>
        <ExportButton from={`/api/v1/cohorts/${cohort.id}/roster/export`} />
        {isAdmin && cohort.phase !== "upcoming" && enrolled.length > 0 && (
          <GraduationDialog
            cohort={cohort}
            enrolled={enrolled}
            onDone={(count) => setGraduation({ count, left: cohort.stillEnrolled - count })}
          />
        )}
        {isAdmin && cohort.phase !== "finished" && (
          <Button
            component={Link}
            to={`/admin_view_candidates?course=${cohort.course}&pageSize=20&${SEATING}=${cohort.id}`}
          >
            Add students
          </Button>
        )}
      </CohortHeader>
      {graduated > 0 && (
        <Notice
          tone="good"
          title={graduated === 1 ? "1 student has graduated" : `${graduated} students have graduated`}
        >
          <Link to={`/admin_view_candidates?cohortId=${cohort.id}&role=CAS`}>See who is available to employers</Link>
        </Notice>
      )}
      <CohortDetails cohort={cohort} instructors={instructors} campuses={campuses} editable={isAdmin} />
      <ListView
        list={list}
        searchLabel="Search by name or email"
        filters={ROSTER_FILTERS}
        empty={
          <EmptyRoster>
            {isAdmin ? (
              <>
                Admit people from the <Link to="/admin/admissions">queue</Link>, tick them in the candidate list, or{" "}
                <Link to="/admin/candidates/import">import a spreadsheet</Link> that names this cohort.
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
              <Person name={fullName(row)} label={<Link to={pageOf(row)}>{fullName(row)}</Link>} detail={row.email} />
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
                    {NOT_GRADED}
                  </Text>
                )}
                <Concerns concerns={concerns} />
              </>
            ),
            Paid: isAdmin && ((row) => <Paid {...row} />),
            Mentor: ({ mentor }) => mentor,
            Actions:
              isAdmin &&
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
