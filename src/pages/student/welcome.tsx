import { IconCalendarEvent, IconChartBar, IconEye, IconId, IconMessages, IconRoute } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { redirect } from "react-router";
import * as z from "zod";
import { LANDING_PAGES } from "~/features/accounts/landing";
import { useViewer } from "~/pages/viewer";
import { msg, Trans, t } from "~/platform/macros";
import { fullName } from "~/platform/names";
import { worded } from "~/platform/words";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Welcome, type WelcomeTopic } from "~/ui/welcome";
import type { Route } from "./+types/welcome";

export { clientAction } from "~/ui/forms/client-action";

const TOPICS: WelcomeTopic[] = worded([
  {
    title: msg`Your calendar`,
    icon: IconCalendarEvent,
    text: msg`Classes and interviews are on your dashboard, in your own time zone.`,
  },
  {
    title: msg`Your grades`,
    icon: IconChartBar,
    text: msg`You get a grade in each of your program's skills, and see it as soon as it is entered.`,
  },
  {
    title: msg`Your profile`,
    icon: IconId,
    text: msg`Add projects, a resume and a short video as you go, and check how it looks to employers.`,
  },
  {
    title: msg`Who sees you`,
    icon: IconEye,
    text: msg`Nobody outside the school sees your profile unless you agree. You can change your mind at any time.`,
  },
  {
    title: msg`Interviews`,
    icon: IconMessages,
    text: msg`When an employer asks to meet you, you get a mail and pick the time that suits you.`,
  },
  {
    title: msg`Where you stand`,
    icon: IconRoute,
    text: msg`The application tracker shows each step that you have taken, and what comes next.`,
  },
]);

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(
    args,
    withForm(z.object({}), async () => {
      await args.context.api.profile.finishWelcome();
      return redirect(LANDING_PAGES.student);
    }),
  );
}

export default function StudentWelcome(): ReactNode {
  return (
    <Welcome
      name={fullName(useViewer())}
      lead={t`Here is how it works, from your first class to your first job.`}
      topics={TOPICS}
    >
      <ActionForm>
        <SubmitButton size="md">
          <Trans>Continue</Trans>
        </SubmitButton>
      </ActionForm>
    </Welcome>
  );
}
