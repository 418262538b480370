import type { ReactNode } from "react";
import { explainFailure } from "~/features/moodle/failures";
import { ITEM_TROUBLES } from "~/features/moodle/labels";
import type { ProgrammeLink } from "~/features/moodle/schemas";
import { Facts } from "~/ui/facts";
import { ActionForm } from "~/ui/forms/action-form";
import { SelectField, TextField } from "~/ui/forms/fields";
import { SaveButton } from "~/ui/forms/save-button";
import { Instant } from "~/ui/instant";
import { Text } from "~/ui/kit/text";
import { Notice } from "~/ui/notice";
import { Panel } from "~/ui/surfaces";
import { Tag } from "~/ui/tag";
import classes from "./moodle.module.css";

const LISTED_STRANGERS = 20;

function LastPull({ pull, url }: { pull: NonNullable<ProgrammeLink["pull"]>; url: string }): ReactNode {
  const { pulledAt, students, changed, strangers, absent, failure } = pull;
  return (
    <>
      {failure && (
        <Notice tone="warm" title="The last pull failed">
          {explainFailure(failure)}
        </Notice>
      )}
      {pulledAt && (
        <Facts
          items={{
            "Last pull": <Instant value={pulledAt} />,
            "Students read": String(students),
            "Grades changed": String(changed),
            "Enrolled, but not in the course": absent > 0 && absent,
          }}
        />
      )}
      {strangers.length > 0 && (
        <div>
          <Text size="sm">In the course, but not linked to anyone in Foothold ({strangers.length}):</Text>
          <ul className={classes.people}>
            {strangers.slice(0, LISTED_STRANGERS).map((id) => (
              <li key={id}>
                <a href={`${url}/user/profile.php?id=${id}`}>Moodle user {id}</a>
              </li>
            ))}
            {strangers.length > LISTED_STRANGERS && <li>and {strangers.length - LISTED_STRANGERS} more</li>}
          </ul>
        </div>
      )}
    </>
  );
}

function ItemTag({ item: { state, chosen, measureId } }: { item: ProgrammeLink["items"][number] }): ReactNode {
  if (state === "missing") return <Tag tone="warm">Not in the last pull</Tag>;
  if (state === "withheld") return <Tag tone={measureId ? "bad" : "neutral"}>Withheld by Moodle</Tag>;
  if (state === "unscaled") return <Tag tone="bad">No range in Moodle</Tag>;
  return !chosen && <Tag>{measureId ? "Guessed" : "Not matched"}</Tag>;
}

function Mapping({ programme: { course, name, items, measures } }: { programme: ProgrammeLink }): ReactNode {
  const options = measures.map(({ id, label }) => ({ value: id, label }));
  const unfed = measures.filter(({ fed, isOverall }) => !fed && !isOverall);
  return (
    <ActionForm
      key={items.map(({ itemId }) => itemId).join()}
      editing={Object.fromEntries(
        items.map(({ itemId, measureId }, place) => [`items[${place}]`, { itemId, measureId }]),
      )}
      intent="mapping"
      values={{ course }}
      label={`Grade items of ${name}`}
    >
      <Text size="sm" c="dimmed">
        Choose what each of Moodle's grade items counts toward. Items that share a measure are averaged.
      </Text>
      <div className={classes.items}>
        {items.map((item, index) => (
          <div key={item.itemId}>
            <input type="hidden" name={`items[${index}].itemId`} value={item.itemId} />
            <SelectField
              name={`items[${index}].measureId`}
              className={classes.item}
              label={
                <>
                  {item.name} <ItemTag item={item} />
                </>
              }
              size="sm"
              options={options}
              placeholder="Not used"
              defaultValue={item.measureId ?? ""}
            />
          </div>
        ))}
      </div>
      {unfed.length > 0 && measures.some(({ fed }) => fed) && (
        <Text size="sm" c="dimmed">
          Not fed by Moodle: {unfed.map(({ label }) => label).join(", ")}.
        </Text>
      )}
      <SaveButton>Save mapping</SaveButton>
    </ActionForm>
  );
}

export function ProgrammePanel({ programme, url }: { programme: ProgrammeLink; url: string | null }): ReactNode {
  const { course, name, courseId, pull, items } = programme;
  return (
    <Panel title={name} aside={url && courseId && <a href={`${url}/course/view.php?id=${courseId}`}>Open in Moodle</a>}>
      <ActionForm intent="course" values={{ course }}>
        <div className={classes.course}>
          <TextField
            name="courseId"
            label="Moodle course ID"
            description="Empty for none. Another ID clears the mapping."
            inputMode="numeric"
            defaultValue={courseId ?? ""}
          />
          <SaveButton>Save course</SaveButton>
        </div>
      </ActionForm>
      {url && pull && <LastPull pull={pull} url={url} />}
      {items.map(
        ({ itemId, name, state, measureId }) =>
          measureId &&
          state !== "read" &&
          state !== "missing" && (
            <Notice key={itemId} tone="warm" title={`Grades from “${name}” are out of date`}>
              {ITEM_TROUBLES[state]}
            </Notice>
          ),
      )}
      {items.length > 0 ? (
        <Mapping programme={programme} />
      ) : (
        <Text size="sm" c="dimmed">
          {courseId
            ? "The course's grade items appear here after a pull, once it has a student."
            : "This program does not use Moodle."}
        </Text>
      )}
    </Panel>
  );
}
