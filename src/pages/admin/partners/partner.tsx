import { Fragment, type ReactNode } from "react";
import { Link, redirect } from "react-router";
import { organizationPath } from "~/features/accounts/paths";
import type { ListedColleague } from "~/features/accounts/role-schemas";
import { partnerInput } from "~/features/accounts/schemas";
import type { Member, Organization } from "~/features/accounts/views";
import { recordPath } from "~/features/candidates/paths";
import type { Note, Task } from "~/features/desk/schemas";
import { colleagueOptions } from "~/features/desk/ui/colleagues";
import { NoteCard, NoteComposer } from "~/features/desk/ui/notes";
import { AddTask, TaskList } from "~/features/desk/ui/tasks";
import type { Interview } from "~/features/interviews/schemas";
import { InterviewStatus } from "~/features/interviews/ui/interview-views";
import { COMPANIES, PARTNER_KINDS } from "~/features/partners/labels";
import type { PartnerDetails } from "~/features/partners/schemas";
import { byContact, contactInput, organizationEdit, twinsInput } from "~/features/partners/schemas";
import { ContactsPanel } from "~/features/partners/ui/contacts-panel";
import { TwinsDialog } from "~/features/partners/ui/twins-dialog";
import { ALL_CANDIDATES } from "~/features/records/ui/record-links";
import { noteForms, taskForms } from "~/pages/admin/desk-forms";
import { memberForms } from "~/pages/member-forms";
import { loadRights } from "~/pages/viewer";
import { byId } from "~/platform/fields";
import { idsOf } from "~/platform/grouping";
import type { List } from "~/platform/lists";
import { formatCount } from "~/platform/ratio";
import { formatDate } from "~/platform/time";
import { DeleteButton } from "~/ui/confirm-dialog";
import { SelectField, TextField } from "~/ui/forms/fields";
import { InPlace, InPlaceList } from "~/ui/forms/in-place";
import type { FormReply } from "~/ui/forms/submit-form";
import { submitForm, withForm } from "~/ui/forms/submit-form";
import { Instant } from "~/ui/instant";
import { Line, Lines } from "~/ui/lines";
import { loadAll } from "~/ui/lists/listing";
import { Notice } from "~/ui/notice";
import { useMay } from "~/ui/rights";
import { Columns, PageHeader, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/partner";

export { clientAction } from "~/ui/forms/client-action";

interface PartnerPage {
  partner: PartnerDetails;
  members: Member[];
  notes: Note[];
  tasks: Task[];
  interviews: List<Interview>;
  colleagues: ListedColleague[];
  others: Organization[];
}

export async function loader({ params, context }: Route.LoaderArgs): Promise<PartnerPage> {
  const { api } = context;
  const may = await loadRights(context);
  const partner = await api.partners.getPartner(params);
  const { id: organizationId, kind } = partner;
  const all = may("partners.logins") ? (await api.accounts.listOrganizations()).items : [];
  return {
    partner,
    members: await loadAll((paging) => api.accounts.listPartners({ organizationId, ...paging })),
    notes: await loadAll((paging) => api.notes.listOrganizationNotes({ id: organizationId, ...paging })),
    tasks: may("tasks.use")
      ? await loadAll((paging) => api.tasks.listTasks({ organizationId, state: "open", ...paging }))
      : [],
    interviews: await api.interviews.listInterviews({ organizationId, pageSize: 8 }),
    colleagues: (await api.staff.listColleagues()).items,
    others: all.filter((other) => other.kind === kind && other.id !== organizationId),
  };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { partners, accounts } = args.context.api;
  return submitForm(args, {
    details: withForm(organizationEdit, partners.editOrganization),
    contact: withForm(contactInput, partners.saveContact),
    deleteContact: withForm(byContact, partners.deleteContact),
    add: withForm(partnerInput, accounts.addPartner),
    merge: withForm(twinsInput, partners.mergeTwins),
    delete: withForm(byId, async (input) => {
      await partners.deleteOrganization(input);
      return redirect(COMPANIES.to);
    }),
    ...memberForms(args.context),
    ...noteForms(args.context, "partner"),
    ...taskForms(args.context),
  });
}

export default function Partner({ loaderData }: Route.ComponentProps): ReactNode {
  const { partner, members, notes, tasks, interviews, colleagues, others } = loaderData;
  const { id, name, kind, website, owner, openRoles, hires, students, twins, otherNames } = partner;
  const may = useMay();
  const manages = may("partners.manage");
  const { externalId } = partner;
  const stored = { name, website, externalId, ownerId: owner?.id ?? null };
  const edit = (part: keyof typeof stored) =>
    manages && {
      intent: "details",
      editing: stored,
      values: Object.fromEntries(
        Object.entries(stored).flatMap(([other, value]) => (other === part ? [] : [[other, value ?? ""]])),
      ),
    };
  const side = (
    <>
      <Panel title="Details">
        <InPlaceList>
          <InPlace label="Owner" value={owner?.name} form={edit("ownerId")}>
            <SelectField
              name="ownerId"
              label="Owner"
              placeholder="Nobody"
              options={colleagueOptions(colleagues, "hiring.read")}
              defaultValue={owner?.id}
            />
          </InPlace>
          <InPlace label="Name" value={manages && name} form={edit("name")}>
            <TextField name="name" label="Name" defaultValue={name} autoComplete="off" />
          </InPlace>
          <InPlace label="Also known as" value={otherNames.join(", ")} />
          <InPlace
            label="Website"
            value={
              website && (
                <a href={website} rel="noreferrer">
                  {new URL(website).host}
                </a>
              )
            }
            form={edit("website")}
          >
            <TextField name="website" label="Website" inputMode="url" defaultValue={website ?? ""} autoComplete="off" />
          </InPlace>
          {externalId && (
            <InPlace label="Outside id" value={externalId} form={edit("externalId")}>
              <TextField name="externalId" label="Outside id" defaultValue={externalId} autoComplete="off" />
            </InPlace>
          )}
          <InPlace
            label="Linked students"
            value={students > 0 && <Link to={`${ALL_CANDIDATES.to}?universityId=${id}`}>{formatCount(students)}</Link>}
          />
        </InPlaceList>
      </Panel>
      {openRoles.length > 0 && (
        <Panel title="Open roles">
          <Lines label="Open roles">
            {openRoles.map((role) => (
              <Line key={role.id} title={role.position} detail={role.location}>
                {role.openings - role.filled} open
              </Line>
            ))}
          </Lines>
        </Panel>
      )}
    </>
  );
  return (
    <Fragment key={id}>
      <PageHeader
        title={name}
        lead={[PARTNER_KINDS[kind], !partner.approved && "not approved"].filter(Boolean).join(", ")}
        back={COMPANIES}
      >
        {others.length > 0 && <TwinsDialog partner={partner} others={others} />}
        {manages && partner.deletable && (
          <DeleteButton id={id} what={name}>
            <p>Its contacts, notes and tasks go with it.</p>
          </DeleteButton>
        )}
      </PageHeader>
      {manages && twins.length > 0 && (
        <Notice title="This may be on record twice">
          {twins.map((twin) => (
            <p key={twin.id}>
              <Link to={organizationPath(twin.id)}>{twin.name}</Link> has nearly the same name.
            </p>
          ))}
        </Notice>
      )}
      <Columns side={side} sideFirst>
        <ContactsPanel partner={partner} members={members} />
        {may("tasks.use") && (
          <Panel title="Tasks" aside={<AddTask colleagues={colleagues} about={{ organizationId: id }} />}>
            {tasks.length > 0 && <TaskList tasks={tasks} colleagues={colleagues} omit="about" />}
          </Panel>
        )}
        {(notes.length > 0 || may("notes.write")) && (
          <Panel title="Notes">
            <NoteComposer savedIds={idsOf(notes)} about={id} colleagues={colleagues} />
            {notes.map((note) => (
              <NoteCard key={note.id} note={note} colleagues={colleagues} />
            ))}
          </Panel>
        )}
        {interviews.items.length > 0 && (
          <Panel
            title="Interviews"
            aside={
              <Link to={`/admin/interviews?${new URLSearchParams({ q: name })}`}>
                See all {formatCount(interviews.total)}
              </Link>
            }
          >
            <Lines label="Interviews">
              {interviews.items.map((interview) => (
                <Line
                  key={interview.id}
                  title={<Link to={recordPath(interview.candidate.id, "hiring")}>{interview.candidate.name}</Link>}
                  detail={interview.role}
                >
                  {interview.startsAt && <Instant value={interview.startsAt} as="date" />}
                  <InterviewStatus interview={interview} />
                </Line>
              ))}
            </Lines>
          </Panel>
        )}
        {hires.length > 0 && (
          <Panel title={`Hires to date: ${formatCount(hires.length)}`}>
            <Lines label="Hires">
              {hires.map(({ candidate, role, startsOn, endedOn, ...job }) => (
                <Line
                  key={job.id}
                  title={<Link to={recordPath(candidate.id, "hiring")}>{candidate.name}</Link>}
                  detail={role}
                >
                  {formatDate(startsOn, "month")}
                  {endedOn && ` to ${formatDate(endedOn, "month")}`}
                </Line>
              ))}
            </Lines>
          </Panel>
        )}
      </Columns>
    </Fragment>
  );
}
