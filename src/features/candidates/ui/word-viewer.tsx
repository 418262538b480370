import { type ReactNode, useEffect, useState } from "react";
import { Trans, t } from "~/platform/macros";
import type { RichText } from "~/platform/rich-text";
import { callApi } from "~/ui/call-api";
import { Loader } from "~/ui/kit/progress";
import { Notice } from "~/ui/notice";
import { PageTurner } from "~/ui/page-turner";
import classes from "~/ui/pdf-viewer.module.css";
import { RichTextView } from "~/ui/rich-text/rich-text-view";

export function WordViewer({ url }: { url: string }): ReactNode {
  const [pages, setPages] = useState<RichText[]>();
  const [number, setNumber] = useState(1);
  useEffect(() => {
    void callApi<{ pages: RichText[] }>("GET", url).then(({ result }) => setPages(result?.pages ?? []));
  }, [url]);

  if (pages?.length === 0)
    return (
      <Notice>
        <Trans>This file cannot be shown here. You can still download it.</Trans>
      </Notice>
    );
  const page = pages?.[number - 1];
  return (
    <div className={classes.viewer}>
      {page ? (
        <div className={classes.sheet}>
          <RichTextView text={page} />
        </div>
      ) : (
        <Loader role="status" aria-label={t`Loading the document`} />
      )}
      <PageTurner unit="page" number={number} count={pages?.length ?? 0} onTurn={setNumber} />
    </div>
  );
}
