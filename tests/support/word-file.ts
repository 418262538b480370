import { zipSync } from "fflate";

const MAIN = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml";

const PAGE_BREAK = '<w:p><w:r><w:br w:type="page"/></w:r></w:p>';

/** A DOCX file with one bold paragraph on each page. */
export function sampleWordFile(...pages: string[]) {
  const body = pages.map(
    (text) => `<w:p><w:r><w:rPr><w:b/></w:rPr><w:t>${text.replaceAll("<", "&lt;")}</w:t></w:r></w:p>`,
  );
  const archive = zipSync({
    "[Content_Types].xml": Buffer.from(
      `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"><Override PartName="/word/document.xml" ContentType="${MAIN}"/></Types>`,
    ),
    "word/document.xml": Buffer.from(
      `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>${body.join(PAGE_BREAK)}</w:body></w:document>`,
    ),
  });
  return new File([archive], "resume.docx");
}
