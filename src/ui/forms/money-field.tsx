import type { ComponentProps, ReactNode } from "react";
import { t } from "~/platform/macros";
import { asTyped, symbolOf } from "~/platform/money";
import { useSchool } from "~/ui/school";
import { TextField } from "./fields";
/** Its name must end in "Cents", and its form be read by `withMoneyForm`. */
export function MoneyField({
  label,
  optional,
  cents,
  ...field
}: Omit<ComponentProps<typeof TextField>, "label"> & {
  label: string;
  optional?: boolean;
  cents?: number | null | undefined;
}): ReactNode {
  const { currency } = useSchool();
  const unit = symbolOf(currency);
  return (
    <TextField
      {...field}
      label={optional ? t`${label} in ${unit} (optional)` : t`${label} in ${unit}`}
      inputMode="decimal"
      autoComplete="off"
      defaultValue={cents ? asTyped(cents, currency) : ""}
    />
  );
}
