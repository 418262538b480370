import type { ReactNode } from "react";
import { useNavigate } from "react-router";
import { LANDING_PAGES } from "~/features/accounts/landing";
import type { SchoolRoom } from "~/features/room/schemas";
import { RoomView } from "~/features/room/ui/room-view";
import { useViewer } from "~/pages/viewer";
import { t } from "~/platform/macros";
import { Facts } from "~/ui/facts";
import { Instant } from "~/ui/instant";
import { PageHeader, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/coaching-room";

export function loader({ params, context: { api } }: Route.LoaderArgs): Promise<SchoolRoom> {
  return api.schoolRoom.getSchoolRoom({ key: params.id });
}

export default function CoachingRoom({ loaderData: room, params: { id } }: Route.ComponentProps): ReactNode {
  const [navigate, home] = [useNavigate(), LANDING_PAGES[useViewer().role]];
  return (
    <>
      <PageHeader title={t`Coaching`} back={{ label: t`Dashboard`, to: home }} />
      <RoomView
        roomPath={`appointments/${id}`}
        meetingUrl={room.meetingUrl}
        room={room}
        name={room.name}
        onLeave={() => navigate(home)}
        side={
          <Panel title={t`Details`}>
            <Facts items={{ [t`When`]: <Instant value={room.startsAt} /> }} />
          </Panel>
        }
      />
    </>
  );
}
