import { type ReactNode, useState } from "react";
import { PERMISSION_GROUPS, PERMISSION_RULES, withBrought } from "~/features/accounts/permission-rules";
import { PERMISSIONS, type Permission } from "~/platform/permissions";
import { useFormState } from "~/ui/forms/action-form";
import { Caption } from "~/ui/kit/inputs";
import { Stack } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { Checkbox } from "~/ui/kit/ticks";
import { useMay } from "~/ui/rights";

function inGroups(permissions: readonly Permission[]): [string, Permission[]][] {
  return Object.entries(PERMISSION_GROUPS)
    .map(([title, parts]): [string, Permission[]] => [
      title,
      permissions.filter((name) => parts.includes(name.split(".")[0] ?? "")),
    ])
    .filter(([, members]) => members.length > 0);
}

/** Offers those that the viewer holds. What a ticked one brings along is ticked with it, and cannot be taken off. */
export function PermissionFields({ initial = [] }: { initial?: Permission[] | undefined }): ReactNode {
  const may = useMay();
  const { error } = useFormState().field("permissions");
  const [chosen, setChosen] = useState(initial);
  const brought = withBrought(chosen.flatMap((permission) => PERMISSION_RULES[permission].brings ?? []));
  const offered = PERMISSIONS.filter((permission) => may(permission) && !PERMISSION_RULES[permission].adminOnly);
  return (
    <Stack gap="md">
      {error && <Caption kind="error">{error}</Caption>}
      {inGroups(offered).map(([title, members]) => (
        <Stack key={title} component="fieldset" gap={8}>
          <Text component="legend" fw={600} size="sm" mb={6} p={0}>
            {title}
          </Text>
          {members.map((permission) => (
            <Checkbox
              key={permission}
              name="permissions"
              value={permission}
              label={PERMISSION_RULES[permission].label}
              aria-invalid={Boolean(error)}
              checked={chosen.includes(permission) || brought.includes(permission)}
              disabled={brought.includes(permission)}
              onChange={({ target }) =>
                setChosen(target.checked ? [...chosen, permission] : chosen.filter((other) => other !== permission))
              }
            />
          ))}
        </Stack>
      ))}
    </Stack>
  );
}

export function PermissionList({ permissions }: { permissions: readonly Permission[] }): ReactNode {
  return inGroups(permissions).map(([title, members]) => (
    <Text key={title} size="sm" mt={6}>
      <strong>{title}.</strong> {members.map((permission) => PERMISSION_RULES[permission].label).join(". ")}.
    </Text>
  ));
}
