import { useDebouncedCallback } from "@mantine/hooks";
import { IconSearch, IconZoomQuestion } from "@tabler/icons-react";
import { type ReactNode, useEffect, useRef } from "react";
import { Form, Link, useNavigation, useSearchParams, useSubmit } from "react-router";
import { LIMITS } from "~/platform/limits";
import { Trans, t } from "~/platform/macros";
import { hasTooManyWords } from "~/platform/search-words";
import { Select, TextInput } from "~/ui/kit/inputs";
import { EmptyState, Panel } from "~/ui/surfaces";
import type { Filter } from "./filters";
import type { Listing } from "./listing";
import classes from "./lists.module.css";
import { MoreFilters, type RareFilter } from "./more-filters";
import { PageSize } from "./page-size";
import { Pager, Results } from "./pager";

interface ControlsProps {
  searchLabel?: string;
  filters: Filter[];
  more?: RareFilter[];
  /** Parameters of the address that stay, whatever is searched for. */
  keep?: Record<string, string>;
}

/** The form holds no page number, so any change of search or filter starts again at the first page. */
export function Controls({ searchLabel, filters, more = [], keep = {} }: ControlsProps): ReactNode {
  const [params] = useSearchParams();
  const form = useRef<HTMLFormElement>(null);
  const submit = useSubmit();
  const apply = useDebouncedCallback(() => submit(form.current, { replace: true, preventScrollReset: true }), 200);

  // A search that is still waiting would overrule the link that was clicked after it.
  const { location, formData } = useNavigation();
  useEffect(() => {
    if (location && !formData) apply.cancel();
  }, [location, formData, apply]);

  // Back, Forward and "Clear" change the address; the controls follow it, except the one being typed in.
  useEffect(() => {
    for (const control of form.current?.querySelectorAll<HTMLInputElement | HTMLSelectElement>("input, select") ?? []) {
      const initial = control instanceof HTMLSelectElement ? (control.options[0]?.value ?? "") : control.min;
      if (control !== document.activeElement) control.value = params.get(control.name) ?? initial;
    }
  }, [params]);

  return (
    <Form ref={form} role="search" className={classes.controls} onChange={apply} replace>
      {searchLabel && (
        <TextInput
          name="q"
          type="search"
          aria-label={searchLabel}
          placeholder={searchLabel}
          defaultValue={params.get("q") ?? ""}
          maxLength={200}
          error={
            hasTooManyWords(params.get("q") ?? "") && t`Only the first ${LIMITS.searchWords} words are searched for.`
          }
          leftSection={<IconSearch size={18} aria-hidden />}
        />
      )}
      {filters.map(({ name, label, options }) => (
        <Select key={name} name={name} aria-label={label} data={options} defaultValue={params.get(name) ?? undefined} />
      ))}
      {more.length > 0 && <MoreFilters filters={more} />}
      {Object.entries(keep).map(([name, value]) => (
        <input key={name} type="hidden" name={name} value={value} />
      ))}
    </Form>
  );
}

interface ListViewProps {
  list: Listing<unknown>;
  searchLabel: string;
  filters?: Filter[];
  /** The rarer ones, folded away until they are wanted or set. */
  more?: RareFilter[];
  /** Controls of the page's own, and the parameters of the address that they set. */
  own?: { controls: ReactNode; params: Record<string, string> };
  /** Parameters of the address that say which list this is. They outlast clearing the search. */
  scope?: Record<string, string>;
  /** Shown when there is nothing at all, as opposed to nothing that matches. */
  empty: ReactNode;
  children: ReactNode;
}

/** Search, filters and paging around a list. All of it lives in the address and runs on the server. */
export function ListView({
  list,
  searchLabel,
  filters = [],
  more = [],
  own,
  scope,
  empty,
  children,
}: ListViewProps): ReactNode {
  const [params] = useSearchParams();
  const narrowed =
    list.page > 1 ||
    Object.keys(own?.params ?? {}).length > 0 ||
    ["q", ...[...filters, ...more].map(({ name }) => name)].some(
      (name) => name !== "sort" && name !== "pageSize" && params.get(name),
    );
  if (list.items.length === 0 && !narrowed && !params.has("q")) return <Panel>{empty}</Panel>;
  return (
    <>
      <Controls searchLabel={searchLabel} filters={filters} more={more} keep={{ ...scope, ...own?.params }} />
      {own?.controls}
      <Results>
        {list.items.length > 0 ? (
          <>
            {children}
            <Pager list={list}>
              <PageSize pageSize={list.pageSize} />
            </Pager>
          </>
        ) : (
          <Panel>
            <EmptyState icon={IconZoomQuestion} title={t`Nothing matches`}>
              <Trans>
                Try other words, or <Link to={`?${new URLSearchParams(scope)}`}>clear the search and filters</Link>.
              </Trans>
            </EmptyState>
          </Panel>
        )}
      </Results>
    </>
  );
}
