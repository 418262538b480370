import type { TablerIcon } from "@tabler/icons-react";
import { IconArrowDown, IconArrowUp, IconPlus, IconX } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { useState } from "react";
import { Button, IconButton } from "~/ui/kit/button";
import type { SelectProps } from "~/ui/kit/inputs";
import { Select } from "~/ui/kit/inputs";
import { Group } from "~/ui/kit/layout";
import classes from "./rows.module.css";

export type Change<Item> = (change: Partial<Item>) => void;

interface RowsProps<Item> {
  items: Item[];
  onChange(items: Item[]): void;
  /** What a row's buttons call it. */
  nameOf(item: Item, index: number): string;
  /** With it, each row is a box that opens under its name and this. */
  detailOf?(item: Item): string;
  fewest?: number;
  /** It can be moved, but not removed. */
  isFixed?(item: Item): boolean;
  /** Without it, the caller has its own way to add one. */
  adding?: { label: string; make(): Item; most?: number };
  children(item: Item, change: Change<Item>, index: number): ReactNode;
}

/** A list that is edited in the browser, and sent whole by a `JsonField`. Its inputs must be controlled. */
export function Rows<Item>({
  items,
  onChange,
  nameOf,
  detailOf,
  fewest = 0,
  isFixed,
  adding,
  children,
}: RowsProps<Item>): ReactNode {
  // A row keeps its key when it moves, and so its focus and whether it is open.
  const [{ keys, first }, setKeys] = useState({ keys: items.map((_, index) => index), first: items.length });
  const next = Math.max(first, ...keys.map((key) => key + 1));
  if (keys.length < items.length) setKeys({ keys: [...keys, next], first });

  function rearrange(order: number[]): void {
    setKeys({ keys: order.flatMap((from) => keys[from] ?? []), first });
    onChange(order.flatMap((from) => items.slice(from, from + 1)));
  }
  const places = items.map((_, index) => index);
  const swap = (one: number, other: number): void =>
    void (other in items && rearrange(places.map((at) => (at === one ? other : at === other ? one : at))));

  return (
    <>
      <ol className={classes.rows} hidden={items.length === 0}>
        {items.map((item, index) => {
          const name = nameOf(item, index);
          const fields = children(item, (change) => onChange(items.with(index, { ...item, ...change })), index);
          const tool = (label: string, Icon: TablerIcon, onClick: () => void, idle = false): ReactNode => (
            <IconButton
              variant="subtle"
              size={30}
              aria-label={label}
              title={label}
              data-disabled={idle || undefined}
              aria-disabled={idle}
              onClick={idle ? undefined : onClick}
            >
              <Icon size={17} aria-hidden />
            </IconButton>
          );
          return (
            <li key={keys[index] ?? "new"} className={classes.row} data-boxed={detailOf && true}>
              {detailOf ? (
                <details open={(keys[index] ?? first) >= first}>
                  <summary>
                    {name} <small>{detailOf(item)}</small>
                  </summary>
                  <div className={classes.body}>{fields}</div>
                </details>
              ) : (
                <div>{fields}</div>
              )}
              <div className={classes.tools}>
                {tool(`Move ${name} up`, IconArrowUp, () => swap(index, index - 1), index === 0)}
                {tool(`Move ${name} down`, IconArrowDown, () => swap(index, index + 1), index === items.length - 1)}
                {tool(
                  `Remove ${name}`,
                  IconX,
                  () => rearrange(places.filter((at) => at !== index)),
                  items.length <= fewest || isFixed?.(item),
                )}
              </div>
            </li>
          );
        })}
      </ol>
      {adding && items.length < (adding.most ?? Number.POSITIVE_INFINITY) && (
        <Button
          variant="default"
          size="xs"
          w="fit-content"
          leftSection={<IconPlus size={15} aria-hidden />}
          onClick={() => onChange([...items, adding.make()])}
        >
          {adding.label}
        </Button>
      )}
    </>
  );
}

/** The props of a controlled input for one text of an item. */
export function textOf<Item>(
  item: Item,
  change: Change<Item>,
  part: keyof Item,
): { value: string; onChange(event: { target: { value: string } }): void } {
  return {
    value: String(item[part] ?? ""),
    onChange: ({ target }) => change({ [part]: target.value || undefined } as Partial<Item>),
  };
}

/** The form's schema reads it with `asJson`. */
export function JsonField({ name, value }: { name: string; value: unknown }): ReactNode {
  return <input type="hidden" name={name} value={JSON.stringify(value)} />;
}

/** Adds what is chosen, and is ready for the next. */
export function AddSelect({
  label,
  data,
  onAdd,
}: {
  label: string;
  data: SelectProps["data"];
  onAdd(value: string): void;
}): ReactNode {
  const [value, setValue] = useState("");
  return (
    <Group gap="xs" wrap="nowrap">
      <Select
        size="sm"
        aria-label={label}
        value={value}
        data={[{ value: "", label }, ...(data ?? [])]}
        onChange={({ target }) => setValue(target.value)}
      />
      <Button
        variant="default"
        size="sm"
        flex="none"
        disabled={!value}
        aria-label={`${label}: add it`}
        onClick={() => {
          onAdd(value);
          setValue("");
        }}
      >
        Add
      </Button>
    </Group>
  );
}
