import type { ReactNode } from "react";
import { regionInput } from "~/features/school/setting-schemas";
import { countryNames } from "~/platform/countries";
import { isUsableCurrency } from "~/platform/money";
import { ActionForm } from "~/ui/forms/action-form";
import type { Option } from "~/ui/forms/fields";
import { optionsOf, SelectField } from "~/ui/forms/fields";
import { SaveButton } from "~/ui/forms/save-button";
import type { FormReply } from "~/ui/forms/submit-form";
import { submitForm, withForm } from "~/ui/forms/submit-form";
import { Box } from "~/ui/kit/box";
import { useSchool } from "~/ui/school";
import { Panel } from "~/ui/surfaces";
import type { Route } from "./+types/region";
import { SchoolHeader } from "./school-header";

export { clientAction } from "~/ui/forms/client-action";

/** The server's own names, since each browser has its own. */
export function loader(): Record<"countries" | "currencies", Option[]> {
  const names = new Intl.DisplayNames("en", { type: "currency" });
  const currencies = Intl.supportedValuesOf("currency")
    .filter(isUsableCurrency)
    .map((code) => ({ value: code, label: `${code}: ${names.of(code)}` }));
  return { countries: optionsOf(countryNames()), currencies };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, withForm(regionInput, args.context.api.school.setRegion));
}

const FIRST_DAYS = { 0: "Sunday", 1: "Monday", 6: "Saturday" };

export default function Region({ loaderData: { countries, currencies } }: Route.ComponentProps): ReactNode {
  const { country, currency, firstDayOfWeek } = useSchool();
  return (
    <>
      <SchoolHeader title="Country and currency" />
      <Box maw="32rem">
        <Panel>
          <ActionForm editing={{ country, currency, firstDayOfWeek }}>
            <SelectField
              name="country"
              label="Country"
              description="Where a town is looked for first."
              placeholder={null}
              options={countries}
              defaultValue={country}
            />
            <SelectField
              name="currency"
              label="Currency"
              description="Of prices, payments and pay. It stays once any payment or pay is on record."
              placeholder={null}
              options={currencies}
              defaultValue={currency}
            />
            <SelectField
              name="firstDayOfWeek"
              label="First day of the week"
              placeholder={null}
              options={optionsOf(FIRST_DAYS)}
              defaultValue={firstDayOfWeek}
            />
            <SaveButton>Save</SaveButton>
          </ActionForm>
        </Panel>
      </Box>
    </>
  );
}
