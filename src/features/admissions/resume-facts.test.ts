import { expect, test } from "vitest";
import { readResume } from "./resume-facts";

const LEVELS = [{ code: "Bachelors", label: "Bachelor's" }];

test("a plain resume gives its phone, links, education and jobs", () => {
  const text = `Sam Okoro
(202) 555-0143 | sam@example.com | linkedin.com/in/made-up-sam
EXPERIENCE
Barista, Juniper Street Coffee
Jun 2023 – Present
• Trained four people, 2021 - 2022
Tern Logistics | Driver | 03/2020 to 05/2023
EDUCATION
Lakeside College
B.A. in History, Sep 2015 - May 2019
REFERENCES
Pat Lane, 202 555 0199, https://pat.example`;
  expect(readResume(text, LEVELS)).toEqual({
    phone: "(202) 555-0143",
    links: ["linkedin.com/in/made-up-sam"],
    education: [
      {
        institution: "Lakeside College",
        degreeLevel: "Bachelors",
        degree: "History",
        start: "2015-09-01",
        end: "2019-05-01",
      },
    ],
    experience: [
      { title: "Barista", company: "Juniper Street Coffee", start: "2023-06-01", end: "" },
      { title: "Driver", company: "Tern Logistics", start: "2020-03-01", end: "2023-05-01" },
    ],
  });
});

test("what could be read in two ways is left for the person", () => {
  const text = "Home 202 555 0143, cell 202 555 0144\nExperience\nAcme, Birch, 2019 - 2020\nCook, Diner, 2017 - 2018";
  expect(readResume(text, LEVELS)).toEqual({
    phone: undefined,
    links: [],
    education: [],
    experience: [{ title: "Cook", company: "Diner", start: "", end: "" }],
  });
});

test.each([
  ["Target\nCashier, Chicago, IL  Jan 2020 - Present", ["Target"]],
  ["Cashier, Part-time  Jan 2020 - Present\nTarget", ["Target"]],
  ["Manager, Customer Service\nBest Buy\nJan 2020 - Present", []],
  ["Manager, Customer Service  Jan 2020 - Present\nBest Buy", []],
])("no town, schedule or department is taken for the company: %j", (entry, companies) => {
  expect(readResume(`Experience\n${entry}`, LEVELS).experience.map(({ company }) => company)).toEqual(companies);
});

test("a state is no degree", () => {
  const text = "Education\nBunker Hill Community College, Boston, MA 02129\nSep 2015 - May 2017";
  expect(readResume(text, [{ code: "Masters", label: "Master's" }]).education).toMatchObject([{ degreeLevel: "" }]);
});
