// What a fictitious applicant sends.
import { randomBytes, randomUUID } from "node:crypto";
import { buffer } from "node:stream/consumers";
import PdfDocument from "pdfkit";

const RESUME_BYTES = 100_000;

const person = (email) => ({ first: "Sam", last: "Okoro", email, course: "FullStack", acceptTerms: true });

const newAddress = () => `${randomUUID()}@example.com`;

/** Returns a function that saves an answer, to another question each time. */
export async function startAttempt(browser) {
  const attempt = await browser.json("POST", "/api/v1/attempts", { ...person(newAddress()), track: "standard" });
  const questions = attempt.questions.filter(({ kind }) => kind === "choice");
  let revision = 0;
  return () => {
    const { id, options } = questions[++revision % questions.length];
    const answer = { optionId: options[Math.floor(Math.random() * options.length)].id, revision };
    return browser.send("PUT", `/api/v1/attempts/${attempt.id}/answers/${id}`, JSON.stringify(answer));
  };
}

function writeResume() {
  const pdf = new PdfDocument();
  pdf.text("The resume of a fictitious applicant").file(randomBytes(RESUME_BYTES), { name: "filler" });
  pdf.end();
  return buffer(pdf);
}

/** Returns a function that applies under a new address. The form is encoded once, to keep the client's share small. */
export async function prepareApplication() {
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
    resume: new File([await writeResume()], "resume.pdf"),
  })) {
    form.append(name, value);
  }
  const encoded = new Response(form);
  const [type, bytes] = [encoded.headers.get("content-type"), Buffer.from(await encoded.arrayBuffer())];
  return (browser) => {
    const body = Buffer.from(bytes);
    body.write(newAddress(), bytes.indexOf(stock));
    return browser.send("POST", "/api/v1/applications", body, type);
  };
}
