import type { ListedColleague } from "~/features/accounts/role-schemas";
import type { Permission } from "~/platform/permissions";
import { may } from "~/platform/permissions";
import type { Option } from "~/ui/forms/fields";

/** Those who could take it on. The server also asks whether the person is within their limits. */
export function colleagueOptions(colleagues: ListedColleague[], ...needs: Permission[]): Option[] {
  return colleagues
    .filter((one) => needs.every((need) => may(one, need)))
    .map(({ id, name }) => ({ value: id, label: name }));
}
