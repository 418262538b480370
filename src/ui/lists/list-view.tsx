import { Button, NativeSelect, Text, TextInput } from "@mantine/core";
import { useDebouncedCallback } from "@mantine/hooks";
import { IconSearch, IconZoomQuestion } from "@tabler/icons-react";
import { type ReactNode, useEffect, useRef } from "react";
import { Form, Link, useNavigation, useSearchParams, useSubmit } from "react-router";
import type { Option } from "~/ui/forms/fields";
import { EmptyState, Panel } from "~/ui/surfaces";
import type { Listing } from "./listing";
import classes from "./lists.module.css";

export interface Filter {
  name: string;
  label: string;
  /** The first is the default. */
  options: Option[];
}

/** The form holds no page number, so any change of search or filter starts again at the first page. */
function Controls({ searchLabel, filters }: { searchLabel: string; filters: Filter[] }): ReactNode {
  const [params] = useSearchParams();
  const form = useRef<HTMLFormElement>(null);
  const submit = useSubmit();
  const apply = useDebouncedCallback(() => submit(form.current, { replace: true, preventScrollReset: true }), 200);

  // Back, Forward and "Clear" change the address; the controls follow it, except the one being typed in.
  useEffect(() => {
    for (const control of form.current?.querySelectorAll<HTMLInputElement | HTMLSelectElement>("input, select") ?? []) {
      const initial = control instanceof HTMLSelectElement ? (control.options[0]?.value ?? "") : "";
      if (control !== document.activeElement) control.value = params.get(control.name) ?? initial;
    }
  }, [params]);

  return (
    <Form ref={form} role="search" className={classes.controls} onChange={apply} replace>
      <TextInput
        name="q"
        type="search"
        aria-label={searchLabel}
        placeholder={searchLabel}
        defaultValue={params.get("q") ?? ""}
        maxLength={200}
        leftSection={<IconSearch size={18} aria-hidden />}
      />
      {filters.map(({ name, label, options }) => (
        <NativeSelect
          key={name}
          name={name}
          aria-label={label}
          data={options}
          defaultValue={params.get(name) ?? undefined}
        />
      ))}
    </Form>
  );
}

function Pager({ list: { page, pageSize, total, more, items } }: { list: Listing<unknown> }): ReactNode {
  const [params] = useSearchParams();
  const first = (page - 1) * pageSize + 1;
  const step = (label: string, target: number, possible: boolean): ReactNode =>
    possible ? (
      <Button
        component={Link}
        to={`?${new URLSearchParams({ ...Object.fromEntries(params), page: String(target) })}`}
        variant="default"
      >
        {label}
      </Button>
    ) : (
      <Button variant="default" disabled>
        {label}
      </Button>
    );
  return (
    <nav className={classes.pager} aria-label="Pages">
      <Text size="sm" c="dimmed" role="status">
        {first}–{first + items.length - 1} of {more && "more than "}
        {total.toLocaleString("en-US")}
      </Text>
      {total > pageSize && (
        <>
          {step("Previous", page - 1, page > 1)}
          {step("Next", page + 1, Boolean(more) || page * pageSize < total)}
        </>
      )}
    </nav>
  );
}

interface ListViewProps {
  list: Listing<unknown>;
  searchLabel: string;
  filters?: Filter[];
  /** Shown when there is nothing at all, as opposed to nothing that matches. */
  empty: ReactNode;
  children: ReactNode;
}

/** Search, filters and paging around a list. All of it lives in the address and runs on the server. */
export function ListView({ list, searchLabel, filters = [], empty, children }: ListViewProps): ReactNode {
  const [params] = useSearchParams();
  const loading = useNavigation().state === "loading";
  const narrowed =
    list.page > 1 || ["q", ...filters.map(({ name }) => name)].some((name) => name !== "sort" && params.get(name));
  if (list.items.length === 0 && !narrowed && !params.has("q")) return <Panel>{empty}</Panel>;
  return (
    <>
      <Controls searchLabel={searchLabel} filters={filters} />
      <div className={classes.results} aria-busy={loading}>
        {list.items.length > 0 ? (
          <>
            {children}
            <Pager list={list} />
          </>
        ) : (
          <Panel>
            <EmptyState icon={IconZoomQuestion} title="Nothing matches">
              Try other words, or <Link to="?">clear the search and filters</Link>.
            </EmptyState>
          </Panel>
        )}
      </div>
    </>
  );
}
