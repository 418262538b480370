import { zipSync } from "fflate";

const MAIN = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml";

const PAGE_BREAK = '<w:p><w:r><w:br w:type="page"/></w:r></w:p>';

const WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"';

/** A DOCX file with one bold paragraph on each page. */
export const sampleWordFile = (...pages: string[]) => wordFileWith({}, ...pages);

/** `margins` gives the text of parts such as header1 and footer2. */
export function wordFileWith(margins: Record<string, string>, ...pages: string[]) {
  const parts = Object.entries(margins).map(([name, text]) => {
    const tag = name.startsWith("header") ? "w:hdr" : "w:ftr";
    return [`word/${name}.xml`, Buffer.from(`<${tag} ${WORD}><w:p><w:r><w:t>${text}</w:t></w:r></w:p></${tag}>`)];
  });
  const body = pages.map(
    (text) => `<w:p><w:r><w:rPr><w:b/></w:rPr><w:t>${text.replaceAll("<", "&lt;")}</w:t></w:r></w:p>`,
  );
  const archive = zipSync({
    "[Content_Types].xml": Buffer.from(
      `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"><Override PartName="/word/document.xml" ContentType="${MAIN}"/></Types>`,
    ),
    "word/document.xml": Buffer.from(`<w:document ${WORD}><w:body>${body.join(PAGE_BREAK)}</w:body></w:document>`),
    ...Object.fromEntries(parts),
  });
  return new File([archive], "resume.docx");
}
