import { IconRefresh } from "@tabler/icons-react";
import { type ReactNode, useEffect, useRef } from "react";
import { useRevalidator } from "react-router";
import * as z from "zod";
import { courseInput, type MoodleOverview, mappingInput, roleInput, sendInput } from "~/features/moodle/schemas";
import { AccountsPanel, StuckPanel } from "~/features/moodle/ui/accounts-panel";
import { ConnectionPanel } from "~/features/moodle/ui/connection-panel";
import { ProgrammePanel } from "~/features/moodle/ui/programme-panel";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Notice } from "~/ui/notice";
import { Columns, PageHeader } from "~/ui/surfaces";
import type { Route } from "./+types/moodle";

export { clientAction } from "~/ui/forms/client-action";

const POLL_MS = 2000;

/** Loading a page counts as activity, so an unattended one must not go on for as long as a backlog does. */
const MAX_POLLS = 150;

export function loader({ context: { api } }: Route.LoaderArgs): Promise<MoodleOverview> {
  return api.moodle.getMoodle();
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { moodle } = args.context.api;
  return submitForm(args, {
    test: withForm(z.object({}), () => moodle.testMoodle()),
    pull: withForm(z.object({}), () => moodle.pullMoodleGrades()),
    send: withForm(sendInput, moodle.sendToMoodle),
    role: withForm(roleInput, moodle.setMoodleRole),
    course: withForm(courseInput, moodle.setMoodleCourse),
    mapping: withForm(mappingInput, moodle.saveMoodleMapping),
  });
}

function useRefreshWhile(busy: boolean): void {
  const { revalidate, state } = useRevalidator();
  const polls = useRef(0);
  useEffect(() => {
    if (!busy) polls.current = 0;
    if (!busy || state !== "idle" || polls.current++ >= MAX_POLLS) return;
    const timer = setTimeout(revalidate, POLL_MS);
    return () => clearTimeout(timer);
  }, [busy, state, revalidate]);
}

export default function Moodle({ loaderData }: Route.ComponentProps): ReactNode {
  const { url, roleId, pulling, accounts, stuck, programmes } = loaderData;
  useRefreshWhile(pulling || accounts.queued > 0);
  return (
    <>
      <PageHeader title="Moodle" lead="Students get their account and course, and their grades come back every hour.">
        {url && (
          <ActionForm intent="pull">
            <SubmitButton leftSection={<IconRefresh size={17} aria-hidden />} disabled={pulling}>
              {pulling ? "Pulling grades…" : "Pull grades now"}
            </SubmitButton>
          </ActionForm>
        )}
      </PageHeader>
      {!url && (
        <Notice title="Moodle is not connected">
          Foothold works without it. To connect one, check the course and role IDs below, then set MOODLE_URL and
          MOODLE_TOKEN on the server and restart.
        </Notice>
      )}
      <StuckPanel stuck={stuck} />
      <Columns
        sideFirst
        side={
          <>
            <AccountsPanel accounts={accounts} roleId={roleId} connected={url !== null} />
            {url && <ConnectionPanel url={url} />}
          </>
        }
      >
        {programmes.map((programme) => (
          <ProgrammePanel key={programme.course} programme={programme} url={url} />
        ))}
      </Columns>
    </>
  );
}
