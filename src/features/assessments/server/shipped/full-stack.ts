import { type ShippedAssessment, WHAT_PRINTS } from "./question-bank";

export const FULL_STACK_ASSESSMENT: ShippedAssessment = {
  title: "Full-Stack Assessment",
  path: "/bc-exam",
  course: "FullStack",
  tracks: ["bootcamp"],
  passMark: 19,
  pages: [
    [
      {
        prompt: "Which HTML element gives a form field a caption that screen readers announce with it?",
        options: ["<caption>", "<label>", "<title>", "<span>"],
        key: 2,
      },
      {
        prompt:
          "A box has width: 200px, padding: 10px and a 5px border on every side, with box-sizing: content-box. " +
          "How wide is it, borders included?",
        options: ["200px", "215px", "230px", "220px"],
        key: 3,
      },
      {
        prompt: "Each of these selectors sets the color of the same link. Whose color wins?",
        options: ["nav ul li a", ".menu .item a", "a.active", "#home"],
        key: 4,
      },
      {
        prompt: "In a flex container whose direction is row, which declaration centers the items from left to right?",
        options: ["align-items: center", "vertical-align: middle", "align-content: center", "justify-content: center"],
        key: 4,
      },
      {
        prompt: "What is the alt attribute of an image for?",
        options: [
          "It names a second file to load if the first is missing",
          "It sets the image's height before the file arrives",
          "It stands in for the image when that cannot be seen",
          "It holds the caption that is printed under the image",
        ],
        key: 3,
      },
      {
        prompt: "Which call stops a form's submit event from loading a new page?",
        options: ["event.stopPropagation()", "event.preventDefault()", "event.target.reset()", "event.target.blur()"],
        key: 2,
      },
    ],
    [
      {
        prompt: WHAT_PRINTS,
        snippet: 'console.log(2 + 3 + "4");',
        options: ["234", "54", "9", "NaN"],
        key: 2,
      },
      {
        prompt: WHAT_PRINTS,
        snippet: "const a = [1, 2];\nconst b = a;\nb.push(3);\nconsole.log(a.length);",
        options: ["2", "3", "1", "undefined"],
        key: 2,
      },
      {
        prompt: WHAT_PRINTS,
        snippet:
          "const total = [1, 2, 3, 4]\n  .filter((n) => n % 2 === 0)\n  .map((n) => n * 10)\n" +
          "  .reduce((sum, n) => sum + n);\nconsole.log(total);",
        options: ["100", "40", "6", "60"],
        key: 4,
      },
      {
        prompt: WHAT_PRINTS,
        snippet:
          "function counter() {\n  let n = 0;\n  return () => ++n;\n}\nconst a = counter();\nconst b = counter();\n" +
          "a();\nconsole.log(a(), b());",
        options: ["2 1", "2 3", "1 1", "1 0"],
        key: 1,
      },
      {
        prompt: "In which order does this JavaScript print its letters?",
        snippet:
          'setTimeout(() => console.log("A"));\nPromise.resolve()\n  .then(() => console.log("B"));\nconsole.log("C");',
        options: ["C B A", "A B C", "C A B", "B C A"],
        key: 1,
      },
      {
        prompt: WHAT_PRINTS,
        snippet: "const seats = 0;\nconsole.log(seats || 5, seats ?? 5);",
        options: ["5 0", "0 5", "5 5", "0 0"],
        key: 1,
      },
    ],
    [
      {
        prompt: "Why does React ask for a key on each item of a list?",
        options: [
          "To tell which item is which between renders",
          "To sort the items before it draws them",
          "To give each item an id in the page",
          "To keep other components from reading them",
        ],
        key: 1,
      },
      {
        prompt: "In a React component, count is 0. What is it after one click has run this handler?",
        snippet: "function onClick() {\n  setCount(count + 1);\n  setCount(count + 1);\n}",
        options: ["0", "1", "2", "undefined"],
        key: 2,
      },
      {
        prompt: "Which HTTP status says that a request succeeded and made a new resource?",
        options: ["201", "204", "301", "409"],
        key: 1,
      },
      {
        prompt: "Which of these HTTP methods is not defined as idempotent, so that a repeat may have a second effect?",
        options: ["GET", "POST", "PUT", "DELETE"],
        key: 2,
      },
      {
        prompt: "What does the HttpOnly attribute do to a cookie?",
        options: [
          "It hides the cookie from the page's scripts",
          "It keeps the cookie off encrypted connections",
          "It deletes the cookie when the browser closes",
          "It encrypts the cookie's value on the disk",
        ],
        key: 1,
      },
      {
        prompt: "Which of these is valid JSON?",
        options: ['{name: "Ada"}', "{'name': 'Ada'}", '{"name": "Ada"}', '{"name": "Ada",}'],
        key: 3,
      },
    ],
    [
      {
        prompt: "Which join lists every customer, including those who have no order?",
        snippet: "SELECT c.name, o.total\nFROM customers c\n____ orders o\n  ON o.customer_id = c.id;",
        options: ["LEFT JOIN", "INNER JOIN", "RIGHT JOIN", "JOIN"],
        key: 1,
      },
      {
        prompt: "Which SQL clause filters groups by an aggregate such as COUNT(*)?",
        options: ["WHERE", "ORDER BY", "DISTINCT", "HAVING"],
        key: 4,
      },
      {
        prompt: "A search box's text goes into a SQL query. What reliably prevents SQL injection?",
        options: [
          "Checking the text in the browser first",
          "Sending the request over HTTPS",
          "Using POST instead of GET for the form",
          "Passing the text as a bound parameter",
        ],
        key: 4,
      },
      {
        prompt: "Which Git command undoes a pushed commit by adding a new one, leaving the history as it is?",
        options: ["git revert", "git reset --hard", "git commit --amend", "git stash"],
        key: 1,
      },
      {
        prompt: "How does the worst-case time of a binary search grow with the length n of a sorted array?",
        options: ["O(1)", "O(n)", "O(n log n)", "O(log n)"],
        key: 4,
      },
      {
        prompt: "An editor's Undo reverses the most recent change first. Which structure is made for that?",
        options: ["A queue", "A set", "A hash table", "A stack"],
        key: 4,
      },
    ],
  ],
};
