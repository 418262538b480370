import { type ShippedTask, testsOf } from "./question-bank";

const javaStarter = (reading: string): string => `import java.util.*;

public class Main {
  public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    ${reading}
    // Print your answer here.
  }
}
`;

const PAGE_STARTER = 'const app = document.querySelector("#app");\n// Build the page inside app.\n';

export const STAIRCASE_TASK: ShippedTask = {
  prompt:
    "Read a whole number n from 1 to 20, and print a staircase of n lines. The first line has one # sign, and each line has one more than the last. Put spaces in front, so that the staircase lines up on the right.",
  starters: { java: javaStarter("int n = in.nextInt();") },
  examples: testsOf(["3", "  #\n ##\n###"], ["2", " #\n##"]),
  hiddenTests: testsOf(
    ...[1, 5, 11, 20].map((n): [string, string] => [
      String(n),
      Array.from({ length: n }, (_, row) => "#".repeat(row + 1).padStart(n)).join("\n"),
    ]),
  ),
};

export const LONGEST_RUN_TASK: ShippedTask = {
  prompt:
    "Read a word of lower-case letters, and find its longest run of one letter. Print that letter, a space and the run's length. If several runs are longest, print the first.",
  starters: { java: javaStarter("String word = in.next();") },
  examples: testsOf(["aabbbc", "b 3"], ["coffee", "f 2"]),
  hiddenTests: testsOf(
    ["q", "q 1"],
    ["xyzzzz", "z 4"],
    ["mnmnmnkk", "k 2"],
    ["strength", "s 1"],
    [`${"u".repeat(120)}v${"u".repeat(119)}`, "u 120"],
  ),
};

export const FORM_TASK: ShippedTask = {
  prompt:
    "Build a sign-up form with a labelled Name field, a labelled Email field and a Sign up button. Both fields are required. When it is submitted, stay on the page and greet the person by name under the form.",
  starters: { javascript: PAGE_STARTER },
  examples: [],
  hiddenTests: [],
  expectedPage: "Name   [ Ada             ]\nEmail  [ ada@example.com ]\n[ Sign up ]\n\nWelcome, Ada!",
};

export const WINDOW_SIZE_TASK: ShippedTask = {
  prompt:
    "Show the window's width and height in pixels as soon as the page opens, and keep them up to date whenever the window is resized. Drag the preview's corner to try it.",
  starters: { javascript: PAGE_STARTER },
  examples: [],
  hiddenTests: [],
  expectedPage: "Window size: 640 x 240",
};
