import { IconArrowsExchange } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { recordPath } from "~/features/candidates/paths";
import type { MergePreview } from "~/features/records/schemas";
import { ConfirmDialog } from "~/ui/confirm-dialog";
import { Facts } from "~/ui/facts";
import { Button } from "~/ui/kit/button";
import { Group } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { DataTable } from "~/ui/lists/data-table";
import { Notice } from "~/ui/notice";
import { Panel } from "~/ui/surfaces";
import { mergePath } from "./record-links";

function Comparison({ preview: { kept, other, result } }: { preview: MergePreview }): ReactNode {
  const rows = Object.keys(kept.facts)
    .map((id) => ({ id, own: kept.facts[id], theirs: other.facts[id], merged: result?.facts[id] }))
    .filter(({ own, theirs }) => own || theirs);
  const differing = rows.filter(({ own, theirs, merged = own }) => own !== theirs || own !== merged);
  const value = (text: string | undefined, givesWay = false): ReactNode => (
    <Text span inherit c={givesWay || !text ? "dimmed" : undefined} style={{ overflowWrap: "break-word" }}>
      {text || "None"}
    </Text>
  );
  return (
    <>
      <DataTable
        caption="Where the records differ"
        rows={differing}
        columns={{
          "Where they differ": ({ id }) => <strong>{id}</strong>,
          "Kept record": ({ own, merged = own }) => value(own, own !== merged),
          "Other record": ({ theirs, merged = theirs }) => value(theirs, theirs !== merged),
          "After the merge": result !== null && (({ merged }) => <strong>{value(merged)}</strong>),
        }}
      />
      <Panel title="The same in both">
        <Facts
          items={Object.fromEntries(rows.filter((row) => !differing.includes(row)).map(({ id, own }) => [id, own]))}
        />
      </Panel>
    </>
  );
}

function Moves({ moves }: Pick<MergePreview, "moves">): ReactNode {
  return (
    <Panel title="What moves to the kept record">
      {moves.length > 0 && <Facts items={Object.fromEntries(moves.map(({ label, count }) => [label, count]))} />}
      <Text size="sm" c="dimmed">
        A detail that gives way is written into the record's history. Links that were mailed to the other address stop
        working, and those still needed are sent again.
      </Text>
    </Panel>
  );
}

export function MergePreviewView({ preview }: { preview: MergePreview }): ReactNode {
  const { kept, other, obstacles, notes, version } = preview;
  const linkTo = ({ id, name, email }: typeof kept): ReactNode => (
    <>
      <Link to={recordPath(id)}>{name}</Link> {email}
    </>
  );
  return (
    <>
      <Panel>
        <Facts items={{ "Kept record": linkTo(kept), "Other record": linkTo(other) }} />
        <Button
          component={Link}
          to={mergePath(other.id, kept.id)}
          replace
          variant="default"
          w="fit-content"
          leftSection={<IconArrowsExchange size={17} aria-hidden />}
        >
          Keep the other record instead
        </Button>
      </Panel>
      {obstacles.map((obstacle) => (
        <Notice key={obstacle} tone="bad" title="These cannot be merged like this">
          {obstacle}
        </Notice>
      ))}
      {notes.length > 0 && (
        <Notice tone="warm" title="How conflicts are settled">
          <ul className="bullets">
            {[...new Set(notes)].map((note) => (
              <li key={note}>{note}</li>
            ))}
          </ul>
        </Notice>
      )}
      <Comparison preview={preview} />
      {obstacles.length === 0 && (
        <>
          <Moves moves={preview.moves} />
          <Group>
            <ConfirmDialog
              values={{ id: kept.id, otherId: other.id, version }}
              question="Merge these records?"
              done="The records are merged."
              confirmLabel="Merge"
              trigger={(open) => <Button onClick={open}>Merge the records</Button>}
            >
              Everything of {other.email} becomes part of the record of {kept.email}. This cannot be undone.
            </ConfirmDialog>
          </Group>
        </>
      )}
    </>
  );
}
