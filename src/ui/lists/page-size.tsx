import type { ReactNode } from "react";
import { useSearchParams } from "react-router";
import { PAGE_SIZES } from "~/platform/limits";
import { t } from "~/platform/macros";
import { callApi } from "~/ui/call-api";
import { Select } from "~/ui/kit/inputs";

/** For signed-in pages. The choice is kept with the account, for every list. */
export function PageSize({ pageSize }: { pageSize: number }): ReactNode {
  const [params, setParams] = useSearchParams();
  async function choose(rowsPerPage: number): Promise<void> {
    await callApi("PUT", "account/rows-per-page", { rowsPerPage });
    const kept = [...params].filter(([name]) => name !== "page");
    setParams({ ...Object.fromEntries(kept), pageSize: String(rowsPerPage) });
  }
  const sizes = [...new Set([...PAGE_SIZES, pageSize])].sort((a, b) => a - b);
  return (
    <Select
      key={pageSize}
      aria-label={t`Rows per page`}
      size="sm"
      data={sizes.map((size) => ({ value: String(size), label: t`${size} per page` }))}
      defaultValue={pageSize}
      onChange={({ target }) => choose(Number(target.value))}
    />
  );
}
