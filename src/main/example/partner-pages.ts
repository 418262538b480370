import type { ShippedPage } from "./page-parts";
import { itemsOf, linksOf } from "./page-parts";
export const CORPORATE: ShippedPage = {
  path: "/corporate",
  title: "Corporate Partners",
  description: "Hire entry-level developers and security analysts who are assessed, trained and graded.",
  sections: [
    {
      type: "hero",
      kicker: "Corporate Partners",
      title: "Hire for what people *have already shown.*",
      lead: "Meet entry-level developers and security analysts who have been assessed, trained and graded before you read their first resume.",
      drawing: "profile",
      buttons: linksOf({ "/register?as=employer": "Create an account", "#contactUs": "Talk to us" }),
    },
    {
      type: "features",
      tone: "band",
      kicker: "Benefits",
      title: "Why teams hire here",
      items: [
        {
          icon: "bar chart",
          title: "Evidence, not keywords",
          text: "Every profile has a grade for each skill, beside the resume, education and experience.",
        },
        {
          icon: "person",
          title: "People who want to hear from you",
          text: "You see only graduates who are ready for work and have chosen to be seen.",
        },
        {
          icon: "calendar",
          title: "No scheduling emails",
          text: "Offer your free hours once. The candidate picks one, and both calendars get the invitation.",
        },
      ],
    },
    {
      type: "steps",
      tone: "deep",
      kicker: "The method",
      title: "How we work together",
      items: itemsOf({
        "We assess": "Every candidate starts with the same technical assessment.",
        "We train": "Weeks of lectures, projects and coaching, graded as they go.",
        "You choose": "Browse profiles, save a shortlist and share your requirements with your team.",
        "You hire": "Interview, give your decision and hand over to your HR colleagues.",
      }),
    },
    { type: "programmes", title: "What our graduates know" },
    {
      type: "contact",
      partner: "Corporate",
      title: "Tell us who you are looking for",
      lead: "Describe the role, and we will tell you when the next graduates are ready.",
    },
  ],
};

export const UNIVERSITY: ShippedPage = {
  path: "/university",
  title: "University Partners",
  description: "Give your graduates a route into tech, and follow their progress.",
  sections: [
    {
      type: "hero",
      kicker: "University Partners",
      title: "Carry your graduates *the last mile.*",
      lead: "A degree opens the door. We add the practical training and the introductions that turn it into a first job, and you can watch it happen.",
      drawing: "progress",
      buttons: linksOf({ "/register?as=university": "Create an account", "#contactUs": "Talk to us" }),
    },
    {
      type: "features",
      tone: "band",
      kicker: "Benefits",
      title: "What your institution gains",
      items: [
        {
          icon: "route",
          title: "A route into tech from any major",
          text: "Students qualify by assessment, so the historian who codes has the same chance as the engineer.",
        },
        {
          icon: "line chart",
          title: "Progress that you can see",
          text: "Your career office follows each student's grades, skill by skill, without asking for a report.",
        },
        {
          icon: "lock",
          title: "Privacy by consent",
          text: "You see your own students only, and only those who agree. They can change their minds at any time.",
        },
      ],
    },
    {
      type: "steps",
      tone: "deep",
      kicker: "The method",
      title: "How we work together",
      items: itemsOf({
        "You refer": "Send students and recent graduates to the application.",
        "We assess": "One online assessment shows who is ready to start.",
        "We train": "They join a cohort, and you follow their grades from your account.",
        "They get hired": "Employers find them, interview them and decide.",
      }),
    },
    { type: "programmes", title: "What your students will learn" },
    {
      type: "contact",
      partner: "University",
      title: "Let's talk about your students",
      lead: "Tell us about your institution, and we will suggest how to start.",
    },
  ],
};
