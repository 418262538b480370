import type { ReactNode } from "react";
import { ProfileView } from "~/features/candidates/ui/profile-view";
import { OwnVisibility } from "~/features/reports/ui/own-visibility";
import { t } from "~/platform/macros";
import { PageHeader } from "~/ui/surfaces";
import type { Route } from "./+types/preview";
import { loadOwnRecord, type OwnRecord } from "./own-record";

export function loader({ context }: Route.LoaderArgs): Promise<OwnRecord> {
  return loadOwnRecord(context);
}

export default function Preview({ loaderData: { profile, standing } }: Route.ComponentProps): ReactNode {
  return (
    <>
      <PageHeader
        title={t`As employers see it`}
        lead={t`Your demographic answers are never shown, nor your contact details unless your files hold them.`}
        back={{ to: "/student_profile", label: t`Edit your profile` }}
      />
      <OwnVisibility standing={standing} />
      <ProfileView profile={profile} />
    </>
  );
}
