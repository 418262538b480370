import { type ShippedTask, testsOf } from "./question-bank";

const JS_END = "// Print your answer with console.log.\n";

const PYTHON_END = "# Print your answer here.\n";

export const PARSE_INTEGER_TASK: ShippedTask = {
  prompt:
    "Read a line and convert it to an integer. Skip any spaces at its start, accept one + or - sign, then take digits up to the first other character. Print the number, or 0 if there are no digits. Past the range -2147483648 to 2147483647, print the nearer end of it.",
  starters: { javascript: `const text = readLine();\n${JS_END}`, python: `text = input()\n${PYTHON_END}` },
  examples: testsOf(["  -42 packets", "-42"], ["port 8080", "0"], ["99999999999", "2147483647"]),
  hiddenTests: testsOf(
    ["+0071", "71"],
    ["-", "0"],
    ["+-5", "0"],
    ["3.99", "3"],
    ["-2147483649", "-2147483648"],
    ["-0", "0"],
    ["12 34", "12"],
  ),
};

export const LARGEST_SUM_TASK: ShippedTask = {
  prompt:
    "Read a line of up to 2,000 integers with spaces between them. Print the largest sum of any contiguous subarray, which is one or more of them that stand next to each other.",
  starters: {
    javascript: `const numbers = readLine().split(" ").map(Number);\n${JS_END}`,
    python: `numbers = [int(word) for word in input().split()]\n${PYTHON_END}`,
  },
  examples: testsOf(["2 -5 3 -1 4 -6 1", "6"], ["-7 -3 -9", "-3"]),
  hiddenTests: testsOf(
    ["8", "8"],
    ["6 7 11", "24"],
    ["-4 0 -4", "0"],
    ["9 -20 4 6", "10"],
    ["5 -1 5 -30 8", "9"],
    [Array(1000).fill("3 -2").join(" "), "1002"],
  ),
};

export const SUBSTRING_TASK: ShippedTask = {
  prompt:
    "Read a line from a log, then a line with a search text. Print yes if the search text occurs anywhere in the log line, and no if it does not. Capitals and small letters count as the same.",
  starters: { python: `line = input()\nwanted = input()\n${PYTHON_END}` },
  examples: testsOf(["Failed LOGIN for root\nlogin", "yes"], ["Session closed\nopened", "no"]),
  hiddenTests: testsOf(
    ["denied\nDENIED", "yes"],
    ["ssh\nsshd", "no"],
    ["from 10x0x0x7\n10.0.0.7", "no"],
    ["aaab\naab", "yes"],
    ["bad user name\nr n", "yes"],
  ),
};

export const REVERSAL_TASK: ShippedTask = {
  prompt:
    "Read a list of words or numbers from one line. Print them in reverse order on one line, with one space between them.",
  starters: { python: `items = input().split()\n${PYTHON_END}` },
  examples: testsOf(["1 2 3", "3 2 1"], ["scan patch verify", "verify patch scan"]),
  hiddenTests: testsOf(
    ["alone", "alone"],
    ["22 443 80 8080", "8080 80 443 22"],
    ["b a b c", "c b a b"],
    ["-1 10", "10 -1"],
  ),
};
