import type { ReactNode } from "react";
import { t } from "~/platform/macros";
import { zoneLabel } from "~/platform/time";
import { useHydrated } from "~/ui/use-hydrated";
import { SelectField } from "./fields";

/** Each browser has its own list of zones, so the server renders the initial one alone. A new list needs a new select. */
export function TimeZoneField({ initial, onChoose }: { initial: string; onChoose?(zone: string): void }): ReactNode {
  const zones = useHydrated()
    ? [...new Set([initial, "UTC", ...Intl.supportedValuesOf("timeZone")])].sort()
    : [initial];
  const options = zones.map((zone) => ({ value: zone, label: zoneLabel(zone) }));
  return (
    <SelectField
      key={`${initial} ${zones.length}`}
      name="timeZone"
      translate="no"
      label={t`Time zone`}
      options={options}
      placeholder={null}
      defaultValue={initial}
      onChange={({ target }) => onChoose?.(target.value)}
    />
  );
}
