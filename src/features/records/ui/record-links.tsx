import type { ReactNode } from "react";
import { Link } from "react-router";
import { recordPath } from "~/features/candidates/paths";
import { fullName } from "~/platform/names";
import { Person } from "~/ui/person";
import { SectionTabs } from "~/ui/section-tabs";

export const ALL_CANDIDATES = { to: "/admin_view_candidates", label: "Candidates" };

export const editPath = (id: string): string => `/edit_user?id=${id}`;

/** `id` is the record that stays. Without the other, the page asks for it. */
export const mergePath = (id: string, otherId?: string): string =>
  `/admin/candidates/merge?${new URLSearchParams({ id, ...(otherId && { otherId }) })}`;

interface Linked {
  id: string;
  first: string;
  last: string;
  email?: string | null | undefined;
  photoUrl?: string | null;
}

export function RecordLink({ person }: { person: Linked }): ReactNode {
  const name = fullName(person);
  return (
    <Person
      name={name}
      photoUrl={person.photoUrl}
      label={<Link to={recordPath(person.id)}>{name}</Link>}
      detail={person.email}
    />
  );
}

export function CandidateTabs(): ReactNode {
  const tabs = [
    { to: ALL_CANDIDATES.to, label: "Everyone" },
    { to: "/admin/candidates/duplicates", label: "Duplicates" },
    { to: "/admin/candidates/universities", label: "Universities" },
  ];
  return <SectionTabs label="Candidates" tabs={tabs} />;
}
