import type { PDFDocumentProxy } from "pdfjs-dist";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { Trans, t } from "~/platform/macros";
import { Loader } from "./kit/progress";
import { VisuallyHidden } from "./kit/text";
import { Notice } from "./notice";
import { openPdf } from "./open-pdf";
import { PageTurner } from "./page-turner";
import classes from "./pdf-viewer.module.css";

const PAGE_PIXELS = 1400;

/** Draws on a canvas of its own, so that a slow page can never paint over a later one. */
async function drawPage(pdf: PDFDocumentProxy, number: number): Promise<{ canvas: HTMLCanvasElement; text: string }> {
  const page = await pdf.getPage(number);
  const { width, height } = page.getViewport({ scale: 1 });
  const viewport = page.getViewport({ scale: Math.min(PAGE_PIXELS / width, (3 * PAGE_PIXELS) / height) });
  const canvas = Object.assign(document.createElement("canvas"), { width: viewport.width, height: viewport.height });
  await page.render({ canvas, viewport }).promise;
  const { items } = await page.getTextContent();
  return { canvas, text: items.map((item) => ("str" in item ? item.str : "")).join(" ") };
}

/** Shows a PDF page by page. The library loads only when this appears. */
export function PdfViewer({ url, unit = "page" }: { url: string; unit?: "page" | "slide" }): ReactNode {
  const [pdf, setPdf] = useState<PDFDocumentProxy>();
  const [number, setNumber] = useState(1);
  const [text, setText] = useState<string>();
  const [failed, setFailed] = useState(false);
  const paper = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const opening = openPdf({ url });
    opening.then(setPdf, () => setFailed(true));
    return () => void opening.then((opened) => opened.destroy()).catch(() => {});
  }, [url]);

  useEffect(() => {
    if (!pdf) return;
    let current = true;
    drawPage(pdf, number).then(
      (page) => {
        if (!current) return;
        paper.current?.replaceChildren(page.canvas);
        setText(page.text);
      },
      () => current && setFailed(true),
    );
    return () => {
      current = false;
    };
  }, [pdf, number]);

  if (failed)
    return (
      <Notice>
        <Trans>This file cannot be shown here. You can still download it.</Trans>
      </Notice>
    );
  return (
    <div className={classes.viewer}>
      {text === undefined && <Loader role="status" aria-label={t`Loading the document`} />}
      <div ref={paper} className={classes.paper} aria-hidden />
      <VisuallyHidden>{text}</VisuallyHidden>
      <PageTurner unit={unit} number={number} count={pdf?.numPages ?? 0} onTurn={setNumber} />
    </div>
  );
}
