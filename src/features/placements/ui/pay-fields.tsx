import type { ReactNode } from "react";
import { useState } from "react";
import type { Pay } from "~/features/placements/pay";
import { msg, t } from "~/platform/macros";
import { symbolOf } from "~/platform/money";
import { withoutMarks } from "~/platform/sheet-values";
import { worded } from "~/platform/words";
import { FieldRow } from "~/ui/forms/action-form";
import { ChoiceField } from "~/ui/forms/choice-field";
import { optionsOf, TextField } from "~/ui/forms/fields";
import { useSchool } from "~/ui/school";

export const PAY_PERIODS = worded({ year: msg`By the year`, hour: msg`By the hour` });

/** It takes the school's own currency sign off as it is typed, so that any other is refused. */
export function AmountField({
  hundredths,
  ...field
}: {
  name: string;
  label: string;
  description?: string;
  hundredths?: number | null | undefined;
}): ReactNode {
  const { currency } = useSchool();
  const symbol = symbolOf(currency);
  return (
    <TextField
      {...field}
      inputMode="decimal"
      leftSection={symbol}
      sectionWidth={`${1.5 + 0.7 * symbol.length}rem`}
      autoComplete="off"
      defaultValue={hundredths ? (hundredths / 100).toFixed(hundredths % 100 ? 2 : 0) : undefined}
      onChange={({ target }) => {
        const bare = withoutMarks(target.value, currency);
        if (bare !== target.value) target.value = bare;
      }}
    />
  );
}

export function PayFields({
  pay,
  required,
  byTheHour,
}: {
  pay?: Partial<Pay> | undefined;
  required?: boolean;
  byTheHour?: boolean;
}): ReactNode {
  const [per, setPer] = useState(byTheHour || pay?.hourlyPayCents ? "hour" : "year");
  return (
    <>
      <ChoiceField
        name="payPer"
        label={t`How it is paid`}
        options={optionsOf(PAY_PERIODS)}
        initial={[per]}
        onChoose={setPer}
      />
      {per === "year" ? (
        <AmountField
          name="yearlyPay"
          label={required ? t`Yearly pay` : t`Yearly base pay (optional)`}
          description={t`A whole amount before tax, without bonus or equity.`}
          hundredths={pay?.yearlyPayCents}
        />
      ) : (
        <FieldRow>
          <AmountField
            name="hourlyPay"
            label={required ? t`Hourly pay` : t`Hourly pay (optional)`}
            hundredths={pay?.hourlyPayCents}
          />
          <TextField
            name="weeklyHours"
            label={t`Hours a week`}
            inputMode="decimal"
            autoComplete="off"
            defaultValue={pay?.weeklyHours ?? undefined}
          />
        </FieldRow>
      )}
    </>
  );
}
