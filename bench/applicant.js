// What a fictitious applicant sends.
import { randomBytes, randomUUID } from "node:crypto";
import { buffer } from "node:stream/consumers";
import PdfDocument from "pdfkit";
import sharp from "sharp";

const RESUME_BYTES = 100_000;

const person = (email) => ({ first: "Sam", last: "Okoro", email, course: "FullStack", acceptTerms: true });

const newAddress = () => `${randomUUID()}@example.com`;

export const newPerson = () => person(newAddress());

/** Returns a function that saves an answer, to another question each time. */
export async function startAttempt(browser) {
  const attempt = await browser.json("POST", "/api/v1/attempts", { ...newPerson(), track: "standard" });
  const questions = attempt.questions.filter(({ kind }) => kind === "choice");
  let revision = 0;
  return () => {
    const { id, options } = questions[++revision % questions.length];
    const answer = { optionId: options[Math.floor(Math.random() * options.length)].id, revision };
    return browser.send("PUT", `/api/v1/attempts/${attempt.id}/answers/${id}`, JSON.stringify(answer));
  };
}

function writeResume(filler = randomBytes(RESUME_BYTES)) {
  const pdf = new PdfDocument();
  pdf.text("The resume of a fictitious applicant").file(filler, { name: "filler" });
  pdf.end();
  return buffer(pdf);
}

function takePhoto() {
  const noise = { type: "gaussian", mean: 128, sigma: 8 };
  return sharp({ create: { width: 600, height: 800, channels: 3, noise } })
    .jpeg()
    .toBuffer();
}

/**
 * Returns a function that applies under a new address. Only a bootcamp's graduates apply without a photo.
 * The form is encoded once, to keep the client's share small.
 */
export async function prepareApplication({ photo, picture, filler }) {
  const stock = newAddress();
  const form = new FormData();
  for (const [name, value] of Object.entries({
    ...person(stock),
    ...{ relocate: "willingState", hearAbout: "Other", seeksWork: "yes", showToEmployers: true },
    ...{ ethnicity: "TwoOrMore", gender: "preferNot", veteran: "veteran", disabilities: "notDisabled" },
    "education[0][institution]": "Lakeside College",
    "education[0][degreeLevel]": "Bachelors",
    "education[0][degree]": "History",
    "education[0][start]": "2019-09-01",
    "experience[0][title]": "Barista",
    "experience[0][company]": "Juniper Street Coffee",
    "experience[0][start]": "2023-06-01",
    ...(photo ? { photo: new File([picture ?? (await takePhoto())], "me.jpg") } : { bootCamp: "dojo" }),
    resume: new File([await writeResume(filler)], "resume.pdf"),
  })) {
    form.append(name, value);
  }
  const encoded = new Response(form);
  const [type, bytes] = [encoded.headers.get("content-type"), Buffer.from(await encoded.arrayBuffer())];
  return (browser) => {
    const body = Buffer.from(bytes);
    body.write(newAddress(), bytes.indexOf(stock));
    return browser.send("POST", photo ? "/api/v1/applications" : "/api/v1/bootcamp-applications", body, type);
  };
}
