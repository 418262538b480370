import { inDays } from "./hiring";
import type { Visitor } from "./visitor";

export function jobTerms(changes = {}) {
  return {
    title: "Junior Developer",
    description: "Build things.",
    employmentType: "full_time",
    payFrom: 60_000,
    closesOn: inDays(20),
    ...changes,
  };
}

export function schoolJob(changes = {}) {
  return jobTerms({
    course: "FullStack",
    location: "Remote",
    company: "Kestrel",
    url: "https://jobs.example.com/1",
    ...changes,
  });
}

export async function publishJob(employer: Visitor, terms = {}, requirement = {}) {
  const wanted = {
    position: "Full-Stack",
    location: "Remote",
    timeline: "Immediately",
    openings: 1,
    skills: [],
    ...requirement,
  };
  const { id: requirementId } = await employer.ok("POST", "requirements", wanted);
  const { id } = await employer.ok("POST", `requirements/${requirementId}/job`, jobTerms(terms));
  return { id, requirementId, wanted };
}

export function claimRequest(changes = {}) {
  return {
    employerName: "Lantern",
    role: "Analyst",
    employmentType: "full_time",
    inField: "yes",
    startsOn: inDays(7),
    ...changes,
  };
}
