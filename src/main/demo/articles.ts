import { openingOf, readMinutes, slugOf } from "~/features/site/article-rules";
import { articles } from "~/features/site/server/tables";
import { outline } from "~/platform/rich-text";
import type { Draft } from "./draft";

const ARTICLES = [
  {
    title: "How to talk through a problem you cannot solve yet",
    tags: ["Interviews", "Careers"],
    daysAgo: 4,
    body: outline(
      "Sooner or later an interviewer asks something that you have never seen. That moment is the point of the interview: they want to hear how you think when the answer is not ready.",
      "# Say what you understand",
      "Repeat the problem in your own words, and work one small example by hand. Many wrong answers are right answers to a different question.",
      "# Start with the slow way",
      "Describe the plainest solution that would work, and say what it costs. Now you have something to improve, and the interviewer has something to nudge.",
      "# Three sentences worth practicing",
      [
        "Let me check that I have this right.",
        "This works but it is slow, and here is why.",
        "I am stuck between two options. May I think aloud?",
      ],
    ),
  },
  {
    title: "Your retail job belongs on your tech resume",
    tags: ["Resumes", "Careers"],
    daysAgo: 16,
    body: outline(
      "Career changers often delete the very lines that a hiring manager wants to read. Three years behind a counter show that you turn up, stay calm and explain things to people who are in a hurry.",
      "# Write results, not duties",
      "“Responsible for stock” says nothing. “Rebuilt the stock sheet, which cut the weekly count from three hours to one” says that you see a problem and fix it.",
      "# Keep it short",
      "Give each earlier job two or three lines, and put your projects above them. The old work explains who you are; the projects show where you are going.",
    ),
  },
  {
    title: "What a security analyst does before lunch",
    tags: ["Cybersecurity"],
    daysAgo: 33,
    body: outline(
      "Films show hoodies and green text. The real morning is a queue of alerts, most of them harmless, and the skill lies in finding the one that is not.",
      "# The queue",
      [
        "A sign-in from a new country, which turns out to be a holiday.",
        "A reported email, which turns out to be phishing.",
        "A server that missed last week's patch.",
      ],
      "# The notes",
      "Every alert ends in a few written lines: what you saw, what you checked and why you closed it. Analysts who write clearly are trusted with harder cases sooner.",
    ),
  },
  {
    title: "One finished project beats five tutorials",
    tags: ["Full-Stack", "Learning"],
    daysAgo: 58,
    body: outline(
      "A tutorial makes every decision for you, and decisions are the job. Pick something small that one real person needs, and take it all the way to their phone.",
      "# What finished means",
      [
        "It runs somewhere other than your laptop.",
        "Bad input gets a helpful message.",
        "A stranger can start it from the README.",
      ],
      "Then write down what went wrong along the way. That story will carry you through a good part of any interview.",
    ),
  },
  {
    title: "Asking for help in your first month",
    tags: ["Careers"],
    daysAgo: undefined,
    body: outline(
      "Give yourself half an hour. If you are still stuck, write down what you tried and what you expected, and ask.",
    ),
  },
];

export function addArticles(draft: Draft): void {
  for (const { daysAgo, ...article } of ARTICLES) {
    const edited = draft.moment(-(daysAgo ?? 2));
    draft.add(articles, {
      ...article,
      ...(daysAgo
        ? { state: "published", slug: slugOf(article.title), date: draft.date(-daysAgo) }
        : { state: "draft" }),
      snippet: openingOf(article.body),
      readMinutes: readMinutes(article.body),
      createdAt: edited,
      updatedAt: edited,
    });
  }
}
