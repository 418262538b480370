import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { Link } from "react-router";
import { RETAINED, RETAINED_KINDS, type Retained } from "~/features/privacy/labels";
import {
  type RetentionPeriods,
  type RetentionPreview,
  retentionEdit,
  retentionPeriods,
} from "~/features/privacy/schemas";
import type { Parts } from "~/platform/edits";
import { pickParts } from "~/platform/edits";
import { formatCount } from "~/platform/ratio";
import { formatDate } from "~/platform/time";
import { ActionForm, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import { TextField } from "~/ui/forms/fields";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Text } from "~/ui/kit/text";
import { Notice } from "~/ui/notice";
import { Columns, Panel } from "~/ui/surfaces";
import { Tag } from "~/ui/tag";
import type { Route } from "./+types/retention";
import { PrivacyHeader } from "./privacy-header";

export { clientAction } from "~/ui/forms/client-action";

export function loader({
  context: { api },
}: Route.LoaderArgs): Promise<{ periods: RetentionPeriods; appliedOn: string | null }> {
  return api.retention.getRetention();
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { retention } = args.context.api;
  return submitForm(args, {
    preview: withForm(retentionPeriods, retention.previewRetention),
    save: withForm(retentionEdit, retention.saveRetention),
  });
}

const EXPLANATIONS: Record<Retained, string> = {
  applicants: "Never had a seat. Erased this long after their last activity, and so lost to the reports on admissions.",
  students: "Erased this long after their last activity. Under 13 months, graduates miss follow-ups.",
  inbox: "Deleted this long after they arrived, handled or not.",
  mail: "Deleted this long after it was written.",
  audit: "Candidates then no longer see who opened their profile before that.",
};

function Due({
  due: { kind, count, people },
  months,
}: {
  due: RetentionPreview["due"][number];
  months?: number;
}): ReactNode {
  return (
    <div>
      <Text fw={600} size="sm">
        {RETAINED[kind]}: {formatCount(count)}
      </Text>
      {people.length > 0 && (
        <Text size="sm" c="dimmed">
          {people.map(({ name }) => name).join(", ")}
          {count > people.length ? " and others. " : ". "}
          <Link to={`/admin/privacy/retention/due?kind=${kind}&months=${months}`} target="_blank">
            See the list
          </Link>
        </Text>
      )}
    </div>
  );
}

function Preview({
  preview: { periods, due },
  was,
  onSaved,
}: {
  preview: RetentionPreview;
  was: Parts;
  onSaved(): void;
}): ReactNode {
  const saving = useActionForm("save");
  const saved = useEffectEvent(onSaved);
  useEffect(() => {
    if (saving.result) saved();
  }, [saving.result]);
  if (saving.result) {
    return (
      <Notice tone="good">
        {due.length > 0 ? "Saved. The periods apply from tomorrow." : "Saved. Every period is off."}
      </Notice>
    );
  }
  const values = Object.fromEntries(RETAINED_KINDS.map((kind) => [kind, String(periods[kind] ?? "")]));
  return (
    <ActionForm form={saving} values={values} editing={pickParts(was, ...RETAINED_KINDS)}>
      {due.map((one) => (
        <Due key={one.kind} due={one} months={periods[one.kind]} />
      ))}
      <Text size="sm" c="dimmed">
        {due.length > 0
          ? "From tomorrow these are removed for good, and more each day as they come due. Nobody is told."
          : "Nothing: every period is off."}
      </Text>
      <SubmitButton color={due.some(({ count }) => count > 0) ? "red" : undefined} w="fit-content">
        Save these periods
      </SubmitButton>
    </ActionForm>
  );
}

export default function Retention({ loaderData: { periods, appliedOn } }: Route.ComponentProps): ReactNode {
  const form = useActionForm<RetentionPreview>("preview");
  // Only what was previewed can be saved, so typing takes the preview away.
  const [outdated, setOutdated] = useState<RetentionPreview>();
  const preview = form.result === outdated || form.pending ? undefined : form.result;
  // What the fields stood at when they were filled, or last saved.
  const [was, setWas] = useState(periods);
  const on = Object.values(periods).some(Boolean);
  return (
    <>
      <PrivacyHeader title="Retention" lead="How long the school keeps what it no longer needs." />
      <Columns
        side={
          <>
            <Panel title="What would go">
              <div role="status">
                {preview ? (
                  <Preview preview={preview} was={was} onSaved={() => setWas(preview.periods)} />
                ) : (
                  <Text size="sm" c="dimmed">
                    Preview the periods to see who and how many would go. You save them from here.
                  </Text>
                )}
              </div>
            </Panel>
            <Panel title="Who always stays">
              <Text size="sm" c="dimmed">
                Anybody under a legal hold, waiting for a decision, admitted, in training, deferred, shown to employers,
                or with an open interview or offer. Signing in, applying, paying or writing restarts a person's period.
              </Text>
            </Panel>
          </>
        }
      >
        <Panel title="Periods" aside={<Tag tone={on ? "good" : "neutral"}>{on ? "On" : "Off"}</Tag>}>
          <Text size="sm" c="dimmed">
            Leave a period empty to keep that for good. {appliedOn && `Last applied on ${formatDate(appliedOn)}.`}
          </Text>
          <div onChange={() => setOutdated(form.result)}>
            <ActionForm form={form}>
              {RETAINED_KINDS.map((kind) => (
                <TextField
                  key={kind}
                  name={kind}
                  label={RETAINED[kind]}
                  description={EXPLANATIONS[kind]}
                  defaultValue={periods[kind]}
                  inputMode="numeric"
                  placeholder="Off"
                  rightSection={
                    <Text size="sm" c="dimmed">
                      months
                    </Text>
                  }
                  sectionWidth="4.5rem"
                  maw="22rem"
                />
              ))}
              <SubmitButton w="fit-content">Preview</SubmitButton>
            </ActionForm>
          </div>
        </Panel>
      </Columns>
    </>
  );
}
