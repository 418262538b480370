import { LARGEST_SUM_TASK, PARSE_INTEGER_TASK, REVERSAL_TASK, SUBSTRING_TASK } from "./cyber-tasks";
import type { ShippedAssessment } from "./question-bank";

export const CYBER_ASSESSMENT: ShippedAssessment = {
  title: "Cybersecurity Assessment",
  path: "/cyber-pt1",
  course: "Cyber",
  tracks: ["standard", "bootcamp"],
  passMark: 11,
  pages: [
    [
      {
        prompt: "A mail that seems to come from payroll asks you to sign in on a look-alike site. What is this called?",
        options: ["Tailgating", "Port scanning", "Phishing", "Cryptojacking"],
        key: 3,
      },
      {
        prompt: "What is a botnet?",
        options: [
          "A network set up as bait to study attackers",
          "A group of crawlers that index pages for search",
          "Many infected devices under one party's control",
          "A private network for testing chat programs",
        ],
        key: 3,
      },
      {
        prompt:
          "Ransomware has encrypted a file server. Which precaution best lets the company recover without paying?",
        options: ["Tested offline backups", "Mirrored disks in the server", "Full-disk encryption", "Longer passwords"],
        key: 1,
      },
      {
        prompt: "Which property of a system does a denial-of-service attack aim at?",
        options: ["Confidentiality", "Availability", "Integrity", "Non-repudiation"],
        key: 2,
      },
      {
        prompt: "A well-funded group stays hidden in a network for years to spy. Which kind of threat actor is it?",
        options: ["A script kiddie", "A hacktivist collective", "A careless insider", "An advanced persistent threat"],
        key: 4,
      },
      {
        prompt: "Which kind of malware spreads across a network by itself, with no host program and no click?",
        options: ["A trojan", "A worm", "A keylogger", "A rootkit"],
        key: 2,
      },
      {
        prompt: "Somebody tests a company's systems with its written permission and reports every flaw. They are a…",
        options: ["Black-hat hacker", "Gray-hat hacker", "White-hat hacker", "Malicious insider"],
        key: 3,
      },
    ],
    [PARSE_INTEGER_TASK, LARGEST_SUM_TASK],
    [
      {
        prompt: "A site shows visitors' comments to others. What best keeps a comment from running as a script?",
        options: [
          "Limiting each comment's length",
          "Checking comments in the browser",
          "Serving the site over HTTPS",
          "Encoding comments on output",
        ],
        key: 4,
      },
      {
        prompt:
          "With public-key encryption, which key do you use to encrypt a message that only its recipient can read?",
        options: [
          "The recipient's public key",
          "The recipient's private key",
          "Your own public key",
          "Your own private key",
        ],
        key: 1,
      },
      {
        prompt: "What is the main job of a SIEM?",
        options: [
          "To correlate logs and raise alerts",
          "To install patches on every server",
          "To issue and renew certificates",
          "To encrypt traffic between offices",
        ],
        key: 1,
      },
      {
        prompt: "What makes a vulnerability a zero-day?",
        options: [
          "It can be exploited in less than a day",
          "It has a severity score of zero",
          "It was in the product's first release",
          "Its vendor has had no time to fix it",
        ],
        key: 4,
      },
      {
        prompt: "What does a tester know about the target's inner workings at the start of a black-box test?",
        options: ["Its full source code", "Its network diagrams", "Its admin passwords", "Nothing"],
        key: 4,
      },
      {
        prompt: "At a bank, whoever enters a large transfer may not approve it. Which principle is this policy?",
        options: ["Separation of duties", "Job rotation", "Data minimization", "Security through obscurity"],
        key: 1,
      },
      {
        prompt: "What is the main risk that comes with single sign-on?",
        options: [
          "People must remember more passwords",
          "A second factor can no longer be used",
          "Every service stores its own copy of the password",
          "One stolen sign-in opens many services",
        ],
        key: 4,
      },
    ],
    [SUBSTRING_TASK, REVERSAL_TASK],
  ],
};
