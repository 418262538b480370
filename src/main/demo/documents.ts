import { buffer } from "node:stream/consumers";
import PdfDocument from "pdfkit";
import sharp from "sharp";
import { EXAMPLE_LISTS } from "~/main/example/lists";
import { labelIn } from "~/platform/choices";
import { fullName } from "~/platform/names";
import type { Upload } from "~/platform/server/files/stored-files";
import { formatDate } from "~/platform/time";
import type { Draft } from "./draft";
import type { Person } from "./people";

const BACKDROPS = ["#cfe6e2", "#f6dcc4", "#dcd9ee", "#e6e8c8", "#f3d3cf", "#d2e1ef"];
const SKIN = ["#f3cfb3", "#e0ac85", "#c68a5e", "#a56c46", "#8a5636"];
const HAIR = ["#1f1a17", "#3b2a20", "#4f301b", "#7a3217"];
const CLOTHES = ["#0b5d5b", "#c2552b", "#2d4a73", "#5b4a7a", "#39443f"];
const HAIR_BEHIND = [
  "",
  '<circle cx="50" cy="38" r="26"/>',
  '<path d="M28 42a22 22 0 0 1 44 0v30H28z"/>',
  '<circle cx="50" cy="17" r="9"/>',
];

/** A drawing, so that no real person's face stands in for an invented one. */
export async function drawPortrait(draft: Draft): Promise<Upload> {
  const [skin, hair] = [draft.pick(SKIN), draft.pick(HAIR)];
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="240" height="240" viewBox="0 0 100 100">
    <rect width="100" height="100" fill="${draft.pick(BACKDROPS)}"/>
    <g fill="${hair}">${draft.pick(HAIR_BEHIND)}</g>
    <path d="M14 100c0-20 14-28 36-28s36 8 36 28z" fill="${draft.pick(CLOTHES)}"/>
    <path d="M43 58h14v14a7 7 0 0 1-14 0z" fill="${skin}"/>
    <ellipse cx="50" cy="44" rx="17" ry="20" fill="${skin}"/>
    <path d="M32 43c-2-28 38-28 36 0-3-6-6-10-9-11-7 4-18 3-27 11z" fill="${hair}"/>
    <g fill="#1f1a17"><circle cx="43.5" cy="45" r="1.5"/><circle cx="56.5" cy="45" r="1.5"/></g>
    <path d="M45 54q5 4 10 0" fill="none" stroke="#1f1a17" stroke-width="1.3" stroke-linecap="round"/>
  </svg>`;
  return {
    name: "portrait.jpg",
    contentType: "image/jpeg",
    bytes: await sharp(Buffer.from(svg)).jpeg({ quality: 88 }).toBuffer(),
  };
}

const EMBLEMS = [
  '<path d="M24 6 42 40H6z"/><path d="M24 22l9 18H15z" fill="#fff"/>',
  '<path d="M18 6h12v12h12v12H30v12H18V30H6V18h12z"/>',
  '<circle cx="17" cy="24" r="14"/><circle cx="33" cy="24" r="14" opacity=".55"/>',
  '<path d="M4 14 24 26 44 8 24 42z"/>',
];

/** On a machine without fonts the emblem stands alone. */
export async function drawLogo(company: string, index: number): Promise<Upload> {
  const name = company.replaceAll("&", "&amp;");
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="720" height="96" viewBox="0 0 360 48">
    <g fill="${CLOTHES[index % CLOTHES.length]}">${EMBLEMS[index % EMBLEMS.length]}
    <text x="58" y="33" font-family="${index % 2 ? "sans-serif" : "serif"}" font-size="25" font-weight="bold">${name}</text></g>
  </svg>`;
  return { name: "logo.png", contentType: "image/png", bytes: await sharp(Buffer.from(svg)).trim().png().toBuffer() };
}

export async function writeResume(person: Person): Promise<Upload> {
  const pdf = new PdfDocument({ size: "LETTER", margin: 64 });
  const heading = (text: string) =>
    pdf.moveDown(1.2).font("Helvetica-Bold").fontSize(11).fillColor("#0b5d5b").text(text.toUpperCase()).moveDown(0.4);
  const strong = (text: string) =>
    pdf.font("Helvetica-Bold").fontSize(12).fillColor("#17292b").text(text, { lineGap: 3 });
  const plain = (text: string) => pdf.font("Helvetica").fontSize(11).fillColor("#17292b").text(text, { lineGap: 3 });
  const years = ({ start, end }: { start: string; end?: string | undefined }) =>
    `${formatDate(start, "month")} to ${end ? formatDate(end, "month") : "now"}`;

  pdf.font("Times-Bold").fontSize(28).fillColor("#17292b").text(fullName(person));
  plain(`${person.location} · A fictitious resume, made for the demo school`);
  heading("Experience");
  for (const job of person.experience) {
    strong(`${job.title}, ${job.company}`);
    plain(years(job));
    for (const line of job.accomplishments) plain(`•  ${line}`);
    pdf.moveDown(0.6);
  }
  heading("Education");
  for (const school of person.education) {
    strong(`${labelIn(EXAMPLE_LISTS.degreeLevels, school.degreeLevel)} in ${school.degree}`);
    plain(`${school.institution}, ${years(school)}`);
  }
  heading("Skills");
  plain(person.skills.join(", "));
  pdf.end();
  return { name: `${fullName(person)} resume.pdf`, contentType: "application/pdf", bytes: await buffer(pdf) };
}
