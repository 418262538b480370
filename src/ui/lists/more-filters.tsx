import { type ReactNode, useId, useState } from "react";
import { useSearchParams } from "react-router";
import { t } from "~/platform/macros";
import { Disclosure } from "~/ui/disclosure";
import { Labelled, Select, TextInput } from "~/ui/kit/inputs";
import type { Filter } from "./filters";
import classes from "./lists.module.css";

/** A lower limit, from 0, which lets everything through. */
interface Slider {
  name: string;
  label: string;
  max: number;
}

interface TypedFilter {
  name: string;
  label: string;
  type: "date" | "search";
  placeholder?: string;
}

export type RareFilter = Filter | Slider | TypedFilter;

function SliderControl({ name, label, max, given }: Slider & { given: string }): ReactNode {
  const id = useId();
  // The figure follows the thumb at once, and the address once the list has caught up.
  const [dragged, setDragged] = useState({ from: given, to: given });
  if (dragged.from !== given) setDragged({ from: given, to: given });
  return (
    <Labelled of={id} label={`${label}: ${Number(dragged.to) || "any"}`}>
      <input
        id={id}
        type="range"
        className={classes.slider}
        name={name}
        min={0}
        max={max}
        defaultValue={given}
        onChange={({ target }) => setDragged({ from: given, to: target.value })}
      />
    </Labelled>
  );
}

export function MoreFilters({ filters }: { filters: RareFilter[] }): ReactNode {
  const [params] = useSearchParams();
  const set = filters.filter(
    ({ name }) => !["sort", "pageSize"].includes(name) && !["", "0"].includes(params.get(name) ?? ""),
  );
  const [startsOpen] = useState(set.length > 0);
  return (
    <div className={classes.more}>
      <Disclosure label={set.length > 0 ? t`More filters (${set.length} set)` : t`More filters`} open={startsOpen}>
        <div className={classes.moreFields}>
          {filters.map((filter) => {
            const { name, label } = filter;
            const given = params.get(name) ?? undefined;
            if ("max" in filter) return <SliderControl key={name} {...filter} given={given || "0"} />;
            if ("type" in filter) return <TextInput key={name} {...filter} defaultValue={given} />;
            return <Select key={name} name={name} label={label} data={filter.options} defaultValue={given} />;
          })}
        </div>
      </Disclosure>
    </div>
  );
}
