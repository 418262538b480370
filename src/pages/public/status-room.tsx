import type { ReactNode } from "react";
import { useNavigate } from "react-router";
import { STATUS_PAGE } from "~/features/admissions/labels";
import type { SchoolRoom } from "~/features/room/schemas";
import { RoomView } from "~/features/room/ui/room-view";
import { t } from "~/platform/macros";
import { Facts } from "~/ui/facts";
import { Instant } from "~/ui/instant";
import { Stack } from "~/ui/kit/layout";
import { useSchool } from "~/ui/school";
import { PageHeader, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/status-room";

export function loader({ params, context: { api } }: Route.LoaderArgs): Promise<SchoolRoom> {
  return api.schoolRoom.getSchoolRoom({ key: params.token });
}

export default function ApplicantsRoom({ loaderData: room, params: { token } }: Route.ComponentProps): ReactNode {
  const [navigate, { name: school }] = [useNavigate(), useSchool()];
  const back = `${STATUS_PAGE}/${token}`;
  return (
    <Stack maw="80rem" mx="auto" p="md" w="100%">
      <PageHeader
        title={t`Interview with ${school}`}
        back={{ label: t`See where your application stands`, to: back }}
      />
      <RoomView
        roomPath={`appointments/${token}`}
        meetingUrl={room.meetingUrl}
        room={room}
        name={room.name}
        onLeave={() => navigate(back)}
        side={
          <Panel title={t`Details`}>
            <Facts items={{ [t`When`]: <Instant value={room.startsAt} /> }} />
          </Panel>
        }
      />
    </Stack>
  );
}
