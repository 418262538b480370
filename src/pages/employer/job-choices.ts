import type { AppLoadContext } from "react-router";
import type { Option } from "~/ui/forms/fields";

export async function loadCompanies({ api }: AppLoadContext): Promise<Option[]> {
  const { items } = await api.accounts.listOrganizations();
  return items.flatMap(({ id, name, kind }) => (kind === "company" ? { value: id, label: name } : []));
}

export async function loadProgrammeOptions({ api }: AppLoadContext): Promise<Option[]> {
  return (await api.training.listProgrammeSettings()).items.map(({ code, name }) => ({ value: code, label: name }));
}
