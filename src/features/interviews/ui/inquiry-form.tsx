import { type ReactNode, useState } from "react";
import { Link } from "react-router";
import { MAX_COLLEAGUES } from "~/features/interviews/labels";
import type { InquiryOptions } from "~/features/interviews/schemas";
import { ActionForm, FieldRow, type FormState, SubmitButton } from "~/ui/forms/action-form";
import { ChoiceField } from "~/ui/forms/choice-field";
import { optionsOf, SelectField, TextField } from "~/ui/forms/fields";
import { Notice } from "~/ui/notice";
import { TimesFields } from "./times-fields";

interface PanelFieldsProps {
  team: InquiryOptions["team"];
  colleagueIds?: string[];
  meetingUrl?: string | null;
  linkAdvised?: boolean;
}

const PLACES = [
  { value: "link", label: "At our own meeting link" },
  { value: "room", label: "In the interview room here" },
];

/** For a school without a relay: the room takes a choice, and is not what an empty field means. */
function PlaceFields(): ReactNode {
  const [place, setPlace] = useState("link");
  return (
    <>
      <ChoiceField name="place" label="Where you meet" options={PLACES} initial={["link"]} onChoose={setPlace} />
      {place === "link" ? (
        <TextField
          name="meetingUrl"
          label="Meeting link"
          description="Your own Zoom, Teams or Meet link."
          inputMode="url"
          placeholder="https://"
        />
      ) : (
        <Notice tone="warm">
          Calls in this school's room may not connect between two networks. If yours does not, you can give everybody a
          link from the room.
        </Notice>
      )}
    </>
  );
}

export function PanelFields({ team, colleagueIds = [], meetingUrl, linkAdvised }: PanelFieldsProps): ReactNode {
  return (
    <>
      {team.length > 0 && (
        <ChoiceField
          name="colleagueIds"
          label={`Colleagues who join (optional, up to ${MAX_COLLEAGUES})`}
          options={team.map(({ id, name }) => ({ value: id, label: name }))}
          initial={colleagueIds}
          multiple
        />
      )}
      {linkAdvised ? (
        <PlaceFields />
      ) : (
        <TextField
          name="meetingUrl"
          label="Meeting link (optional)"
          description="Your own Zoom, Teams or Meet link. Without one, you meet in the interview room here."
          inputMode="url"
          placeholder="https://"
          defaultValue={meetingUrl ?? ""}
        />
      )}
    </>
  );
}

/** Stands in for the form, which would be refused. */
export function AlreadyAsked({ interviewId, name }: { interviewId: string; name: string }): ReactNode {
  return (
    <Notice title={`${name} already has an open inquiry or interview with this company`}>
      <Link to={`/interviews/${interviewId}`}>Open it</Link> to change its times or cancel it. Once it is over, you can
      ask again.
    </Notice>
  );
}

interface InquiryFormProps {
  form: FormState;
  options: InquiryOptions;
  /** The candidate's id, and the interviewer's where the school arranges it. */
  values: Record<string, string>;
  requirementId?: string | null;
  /** That of the posted job, or of the inquiry which this one repeats. It need not be in the school's list. */
  givenRole?: string | null;
  children?: ReactNode;
}

/** The page's action handles the intent "inquiry". */
export function InquiryForm({
  form,
  options: { roles, requirements, team, usual, linkAdvised },
  values,
  requirementId,
  givenRole,
  children,
}: InquiryFormProps): ReactNode {
  const [chosenId, choose] = useState(requirementId);
  const [ownRole, setOwnRole] = useState(givenRole);
  const wanted = requirements.find(({ id }) => id === chosenId);
  const role =
    ownRole ||
    (wanted &&
      (roles.find((name) => name === wanted.position) ?? roles.find((name) => name.startsWith(wanted.position))));
  return (
    <ActionForm form={form} values={values}>
      <FieldRow>
        <SelectField
          name="role"
          label="Role"
          options={optionsOf(givenRole && !roles.includes(givenRole) ? [givenRole, ...roles] : roles)}
          value={role ?? ""}
          onChange={({ target }) => setOwnRole(target.value)}
        />
        {requirements.length > 0 && (
          <SelectField
            name="requirementId"
            onChange={({ target }) => choose(target.value)}
            label="For requirement (optional)"
            placeholder="None"
            options={requirements.map(({ id, position, location }) => ({
              value: id,
              label: `${position}, ${location}`,
            }))}
            defaultValue={wanted?.id}
          />
        )}
      </FieldRow>
      <TimesFields usual={usual} />
      <PanelFields team={team} linkAdvised={linkAdvised} />
      {children}
      <SubmitButton size="md" w="fit-content">
        Submit Hiring Inquiry
      </SubmitButton>
    </ActionForm>
  );
}
