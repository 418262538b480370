// The page's action handles the intents "saveView" and "deleteView".
import { type ReactNode, useState } from "react";
import { Link, useSearchParams } from "react-router";
import type { PeopleList, SavedView } from "~/features/records/list-schemas";
import { callApi } from "~/ui/call-api";
import { DeleteButton } from "~/ui/confirm-dialog";
import { FormDialog, openButton } from "~/ui/form-dialog";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { CheckboxField, TextField } from "~/ui/forms/fields";
import { Button } from "~/ui/kit/button";
import { Dropdown } from "~/ui/kit/dropdown";
import { Group, Stack } from "~/ui/kit/layout";
import { Checkbox } from "~/ui/kit/ticks";
import { May } from "~/ui/rights";
import classes from "./people-table.module.css";

/** Equal for two addresses that show the same view. */
function essenceOf(query: string | URLSearchParams): string {
  const parts = [...new URLSearchParams(query)].filter(
    ([name, value]) => value && !["q", "page", "pageSize"].includes(name),
  );
  return String(new URLSearchParams(parts.filter(([name, value]) => name !== "minGrade" || value !== "0").sort()));
}

function ColumnChooser({ list: { columns, offered } }: { list: PeopleList }): ReactNode {
  const [params, setParams] = useSearchParams();
  const loaded = columns.map(({ key }) => key);
  // Two quick ticks must both count, though the list has not caught up with the first.
  const [ticked, setTicked] = useState<string[]>();
  const chosen = ticked ?? loaded;
  function toggle(key: string): void {
    const next = offered.map((column) => column.key).filter((one) => chosen.includes(one) !== (one === key));
    setTicked(next);
    void callApi("PATCH", "desk", { columns: next.join(",") });
    setParams({ ...Object.fromEntries(params), columns: next.join(",") }, { replace: true, preventScrollReset: true });
  }
  return (
    <Dropdown
      opens="down"
      onOpen={() => setTicked(undefined)}
      trigger={(opener) => (
        <Button variant="default" size="xs" {...opener}>
          Columns
        </Button>
      )}
    >
      <Stack gap={8}>
        {offered.map(({ key, label }) => (
          <Checkbox
            key={key}
            label={label}
            checked={chosen.includes(key)}
            disabled={chosen.join() === key}
            onChange={() => toggle(key)}
          />
        ))}
      </Stack>
    </Dropdown>
  );
}

function SaveView({ query }: { query: string }): ReactNode {
  return (
    <FormDialog title="Save this view" trigger={openButton("Save view")}>
      {(close) => (
        <ActionForm intent="saveView" values={{ query }} done="The view is saved." onDone={close}>
          <TextField
            name="name"
            label="Name"
            description="It keeps the filters, columns and order, without the search. It replaces one of yours with this name."
            autoComplete="off"
            data-autofocus
          />
          <May to="notes.write">
            <CheckboxField
              name="shared"
              label="Share it with all staff"
              description="Each sees in it only the people whom they may see."
            />
          </May>
          <SubmitButton size="md">Save</SubmitButton>
        </ActionForm>
      )}
    </FormDialog>
  );
}

export function ViewBar({ list, views }: { list: PeopleList; views: SavedView[] }): ReactNode {
  const [params] = useSearchParams();
  const here = essenceOf(params);
  const whole = essenceOf(
    new URLSearchParams({ ...Object.fromEntries(params), columns: list.columns.map(({ key }) => key).join(",") }),
  );
  const current = views.find(({ query }) => [here, whole].includes(essenceOf(query)));
  return (
    <nav className={classes.views} aria-label="Views">
      <Link to="?" aria-current={(!current && !here) || undefined}>
        All
      </Link>
      <Link to="?ownerId=me" aria-current={(!current && here === "ownerId=me") || undefined}>
        Mine
      </Link>
      {views.map((view) => (
        <Link
          key={view.id}
          to={`?${view.query}`}
          aria-current={view === current || undefined}
          title={view.shared ? `Shared by ${view.maker}` : "Only yours"}
        >
          {view.name}
        </Link>
      ))}
      <Group gap={6}>
        {current?.mayDelete && (
          <DeleteButton intent="deleteView" name="viewId" id={current.id} what={`the view “${current.name}”`} />
        )}
        <SaveView query={whole} />
        <ColumnChooser list={list} />
      </Group>
    </nav>
  );
}
