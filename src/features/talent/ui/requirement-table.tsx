import { type ReactNode, useState } from "react";
import { Link } from "react-router";
import { openingsLeft } from "~/features/talent/labels";
import { matchesPath } from "~/features/talent/paths";
import type { Requirement } from "~/features/talent/schemas";
import { ConfirmDialog } from "~/ui/confirm-dialog";
import { openButton } from "~/ui/form-dialog";
import { Button } from "~/ui/kit/button";
import { Group } from "~/ui/kit/layout";
import { DataTable } from "~/ui/lists/data-table";
import { Tags } from "~/ui/tag";
import { JobPlace } from "./job-place";
import { RequirementForm } from "./requirement-form";
import classes from "./talent.module.css";

function DeleteRequirement({ id }: { id: string }): ReactNode {
  return (
    <ConfirmDialog
      intent="delete"
      values={{ id }}
      question="Are you sure you want to delete the requirement?"
      done="The requirement is deleted."
      confirmLabel="Delete"
      destructive
      trigger={openButton("Delete")}
    >
      Its interviews and offers go on, and no longer name it. A job that was published from it closes, and its
      applicants are told.
    </ConfirmDialog>
  );
}

interface RequirementTableProps {
  requirements: Requirement[];
  positions: string[];
  editable: boolean;
}

export function RequirementTable({ requirements, positions, editable }: RequirementTableProps): ReactNode {
  const [editing, setEditing] = useState<string[]>([]);
  // Focus returns to the Edit button of the row that closed last.
  const [closed, setClosed] = useState<string>();

  function close(id: string): void {
    setEditing((ids) => ids.filter((other) => other !== id));
    setClosed(id);
  }

  const actions = ({ id }: Requirement): ReactNode => (
    <Group gap={6} w="max-content" maw="100%">
      <Button component={Link} to={matchesPath(id)} variant="light" size="xs">
        Matches
      </Button>
      <Button
        variant="default"
        size="xs"
        autoFocus={closed === id}
        onBlur={() => setClosed(undefined)}
        onClick={() => setEditing([...editing, id])}
      >
        Edit
      </Button>
      <DeleteRequirement id={id} />
    </Group>
  );
  return (
    <DataTable
      caption="Hiring requirements"
      rows={requirements}
      editor={(row) =>
        editing.includes(row.id) && (
          <RequirementForm positions={positions} requirement={row} onDone={() => close(row.id)} />
        )
      }
      columns={{
        Position: ({ position }) => <strong>{position}</strong>,
        Location: (row) => <JobPlace {...row} />,
        Duration: ({ timeline }) => <span className={classes.unbroken}>{timeline}</span>,
        "Positions Available": openingsLeft,
        Skills: ({ skills }) => skills.length > 0 && <Tags items={skills} />,
        Actions: editable && actions,
      }}
    />
  );
}
