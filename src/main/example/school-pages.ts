import type { ShippedPage } from "./page-parts";
import { ARTICLES, itemsOf, LOGOS, QUOTES } from "./page-parts";

const APPLY_NOW = [{ to: "/exam-start", label: "Apply Now" }];

export const HOME: ShippedPage = {
  path: "/",
  title: "Train for your first job in tech",
  description: "Train in a small cohort, show employers the work you can do, and get your first job in tech.",
  sections: [
    {
      type: "hero",
      title: "Your first job in tech starts with *one good step.*",
      lead: "Train in a small cohort, show employers the work you can do, and let them come to you.",
      drawing: "climb",
      variant: true,
    },
    LOGOS,
    {
      type: "features",
      title: "One school, three ways in",
      variant: true,
      items: [
        {
          icon: "stairs",
          title: "For candidates",
          text: "Every first job asks for experience. Get some here, and leave with graded work that shows what you can do.",
          link: { to: "/about", label: "How we train" },
        },
        {
          icon: "building",
          title: "For employers",
          text: "Read grades skill by skill before you spend an hour on an interview, then book one without a single email.",
          link: { to: "/Corporate", label: "Hire with us" },
        },
        {
          icon: "school",
          title: "For universities",
          text: "Give your graduates a bridge from degree to job, and follow their progress while they cross it.",
          link: { to: "/university", label: "Partner with us" },
        },
      ],
    },
    {
      type: "programmes",
      anchor: "programs",
      tone: "band",
      kicker: "Programs",
      title: "Pick the work you want to do",
      variant: true,
    },
    {
      type: "steps",
      anchor: "how-it-works",
      title: "How it works",
      items: [
        ...itemsOf(
          {
            Apply: "Tell us about your education and any job you have held. It takes about ten minutes.",
            "Take the assessment":
              "About {minutes} minutes, online, whenever suits you. Every answer is saved as you go.",
            "Train in a cohort": "Lectures, recitations, coaching and peer projects, graded skill by skill.",
            "Meet employers": "With your consent they see what you can do, and ask to meet. You pick the time.",
          },
          "Candidate",
        ),
        ...itemsOf(
          {
            Register: "Create an account with your work email. We review every company before it sees anybody.",
            "Say what you need": "List the roles, places and skills that you are hiring for.",
            "Find your people": "Browse graduates with their grades and resumes, and save the ones you like.",
            "Interview and hire": "Offer your free hours. The candidate picks one, and it lands in both calendars.",
          },
          "Hiring Manager",
        ),
      ],
    },
    QUOTES,
    ARTICLES,
    {
      type: "contact",
      title: "Ask us anything",
      lead: "Unsure whether a program suits you, or how hiring works? A person reads every message.",
    },
  ],
};

export const ABOUT: ShippedPage = {
  path: "/about",
  title: "About",
  description: "Our mission, our values, and what and how you will learn.",
  sections: [
    {
      type: "hero",
      kicker: "Our mission",
      title: "Nobody should need a job *to get a job.*",
      lead: "{school} closes the gap between finishing school and starting work. We train people on real tasks, and put the proof in front of employers.",
      drawing: "cohort",
      buttons: [...APPLY_NOW, { to: "#curriculum", label: "See the curriculum" }],
    },
    {
      type: "features",
      tone: "band",
      kicker: "Core values",
      title: "What we hold ourselves to",
      items: [
        {
          icon: "friends",
          title: "Diversity",
          text: "Ability turns up everywhere. We look at what you can do, not at where you started.",
        },
        {
          icon: "shuffle",
          title: "Adaptability",
          text: "Tools change every year. We teach you to pick up the next one by yourself.",
        },
        {
          icon: "eye",
          title: "Transparency",
          text: "You see the same grades that employers see, and you decide whether they see them.",
        },
        {
          icon: "checklist",
          title: "Accountability",
          text: "We ask for a real commitment, and owe you honest feedback in return.",
        },
      ],
    },
    {
      type: "steps",
      tone: "deep",
      kicker: "Our approach",
      title: "From potential to proof",
      items: itemsOf({
        Assess: "One online assessment shows where you stand, whatever your degree says.",
        Train: "Short, full weeks with a cohort, on the tools that teams use at work.",
        Prove: "Each skill is graded by itself, so your strengths are there for anyone to read.",
        Connect: "Employers browse the people who are ready, and ask to meet them.",
      }),
    },
    { type: "programmes", anchor: "curriculum", kicker: "Curriculum", title: "What you will learn", variant: true },
    {
      type: "features",
      title: "How you will learn it",
      variant: true,
      items: [
        {
          icon: "book",
          title: "Modules and lectures",
          text: "Work through the material at your pace, then go deeper with an instructor.",
        },
        {
          icon: "messages",
          title: "Recitations",
          text: "Twice a week, in a small group, for the questions that came up along the way.",
        },
        {
          icon: "target",
          title: "Executive coaching",
          text: "Practice explaining your work, taking feedback and interviewing.",
        },
        { icon: "team", title: "Peer projects", text: "Plan, build and review together, as you will on the job." },
        {
          icon: "presentation",
          title: "Advisor webinars",
          text: "Hear from people in the field what their work is really like.",
        },
        { icon: "rocket", title: "A real-world simulation", text: "Finish with a brief, a team and a deadline." },
      ],
    },
    LOGOS,
    {
      type: "callToAction",
      title: "See where you stand",
      lead: "The assessment takes about {minutes} minutes, and you can stop and come back.",
      buttons: APPLY_NOW,
    },
  ],
};

export const VETERANS: ShippedPage = {
  path: "/veterans",
  title: "Veterans",
  description: "Five steps from military service to a career in tech, with support at each.",
  sections: [
    {
      type: "hero",
      kicker: "Veterans",
      title: "You know how to learn a hard job. *Here is the next one.*",
      lead: "Service taught you to stay calm, work in a team and own the result. We add the technical skills, and introduce you to employers who need both.",
      drawing: "compass",
      buttons: APPLY_NOW,
    },
    {
      type: "features",
      tone: "band",
      title: "How we support you",
      items: [
        {
          icon: "language",
          title: "Your experience, translated",
          text: "Coaching helps you describe what you did in uniform in words that a hiring manager knows.",
        },
        {
          icon: "team",
          title: "A team again",
          text: "You train with one cohort from the first day to the last, with clear goals each week.",
        },
        {
          icon: "home",
          title: "From wherever you are",
          text: "The programs are remote-friendly, so a move or a family need not hold you up.",
        },
      ],
    },
    {
      type: "steps",
      tone: "deep",
      kicker: "The process",
      title: "Five steps to a civilian career in tech",
      items: itemsOf({
        Application: "Tell us about your service and education, and take the online assessment.",
        Training: "Learn by doing, in lectures, recitations and projects with your cohort.",
        Progress: "Watch your grades grow skill by skill, and know what to work on next.",
        "Stand Out": "Your profile sets graded work beside your service record.",
        "Get Hired": "Employers ask to meet you, and you pick the time.",
      }),
    },
    // The services' own seals may not be used without a licence, so each has a plain symbol.
    {
      type: "badges",
      title: "Every branch is welcome",
      items: [
        { title: "Army", icon: "star" },
        { title: "Marine Corps", icon: "compass" },
        { title: "Navy", icon: "anchor" },
        { title: "Air Force", icon: "plane" },
        { title: "Space Force", icon: "satellite" },
        { title: "Coast Guard", icon: "lifebuoy" },
        { title: "Guard and Reserve", icon: "shield" },
      ],
    },
    {
      type: "callToAction",
      title: "Ready when you are",
      lead: "Start with the assessment. It takes about {minutes} minutes.",
      buttons: APPLY_NOW,
    },
  ],
};
