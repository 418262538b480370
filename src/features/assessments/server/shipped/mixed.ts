import { FORM_TASK, LONGEST_RUN_TASK, STAIRCASE_TASK, WINDOW_SIZE_TASK } from "./mixed-tasks";
import { type ShippedAssessment, WHAT_PRINTS } from "./question-bank";

const JAVA_PRINTS = "What does this Java print?";

export const MIXED_ASSESSMENT: ShippedAssessment = {
  title: "Full-Stack Assessment with Coding Tasks",
  path: "/exam-pt1",
  course: "FullStack",
  tracks: ["standard"],
  passMark: 11,
  pages: [
    [
      {
        prompt: JAVA_PRINTS,
        snippet: "int seats = 7;\ndouble half = seats / 2;\nSystem.out.println(half);",
        options: ["3.5", "3.0", "3", "4.0"],
        key: 2,
      },
      {
        prompt: JAVA_PRINTS,
        snippet: 'System.out.println(1 + 2 + "3" + 4 + 5);',
        options: ["12345", "339", "15", "3345"],
        key: 4,
      },
      {
        prompt: JAVA_PRINTS,
        snippet: 'String city = "oslo";\ncity.toUpperCase();\nSystem.out.println(city + city.length());',
        options: ["oslo4", "OSLO4", "Oslo4", "oslo3"],
        key: 1,
      },
      {
        prompt: JAVA_PRINTS,
        snippet:
          "int sum = 0;\nfor (int i = 1; i <= 6; i++) {\n  if (i % 3 == 0) continue;\n  sum += i;\n}\nSystem.out.println(sum);",
        options: ["3", "9", "12", "21"],
        key: 3,
      },
      {
        prompt: JAVA_PRINTS,
        snippet:
          'int[] first = {1, 2, 3};\nint[] second = first;\nsecond[0] = 9;\nSystem.out.println(first[0] + " " + second[0]);',
        options: ["9 9", "1 9", "9 1", "1 1"],
        key: 1,
      },
      {
        prompt: JAVA_PRINTS,
        snippet:
          'class Animal { String sound() { return "..."; } }\nclass Dog extends Animal {\n  String sound() { return "woof"; }\n}\nAnimal pet = new Dog();\nSystem.out.println(pet.sound());',
        options: ["woof", "...", "...woof", "Nothing: it does not compile"],
        key: 1,
      },
      {
        prompt: JAVA_PRINTS,
        snippet:
          'try {\n  Integer.parseInt("ten");\n  System.out.print("A");\n} catch (NumberFormatException e) {\n  System.out.print("B");\n} finally {\n  System.out.print("C");\n}',
        options: ["AC", "ABC", "B", "BC"],
        key: 4,
      },
      {
        prompt: JAVA_PRINTS,
        snippet:
          'Map<String, Integer> stock = new HashMap<>();\nstock.put("pen", 1);\nstock.put("ink", 2);\nstock.put("pen", 3);\nSystem.out.println(stock.size() + " " + stock.get("pen"));',
        options: ["3 3", "2 3", "2 1", "2 4"],
        key: 2,
      },
    ],
    [STAIRCASE_TASK, LONGEST_RUN_TASK],
    [
      {
        prompt: WHAT_PRINTS,
        snippet: 'console.log("7" + 1, "7" - 1);',
        options: ["71 6", "8 6", "71 71", "8 NaN"],
        key: 1,
      },
      {
        prompt: WHAT_PRINTS,
        snippet:
          'const doubled = [1, 2, 3, 4]\n  .filter((n) => n % 2 === 0)\n  .map((n) => n * 2);\nconsole.log(doubled.join("-"));',
        options: ["2-6", "4-8", "2-4", "2-4-6-8"],
        key: 2,
      },
      {
        prompt: WHAT_PRINTS,
        snippet:
          "function counter() {\n  let count = 0;\n  return () => ++count;\n}\nconst a = counter();\nconst b = counter();\na();\nconsole.log(a(), b());",
        options: ["1 1", "2 3", "2 1", "1 0"],
        key: 3,
      },
      {
        prompt: WHAT_PRINTS,
        snippet: "const stock = 0;\nconsole.log(stock || 5, stock ?? 5);",
        options: ["5 5", "5 0", "0 5", "0 0"],
        key: 2,
      },
      {
        prompt: "Which attribute must a form's field have for its value to be sent when the form is submitted?",
        options: ["id", "name", "for", "placeholder"],
        key: 2,
      },
      {
        prompt:
          "A visitor's comment must appear on a page exactly as typed, even if it contains tags. Which property do you assign it to?",
        options: ["textContent", "innerHTML", "outerHTML", "className"],
        key: 1,
      },
      {
        prompt: "Which element can be reached with Tab and pressed with Enter or Space, with no extra code?",
        options: ["<button>", "<div>", "<span>", "<li>"],
        key: 1,
      },
      {
        prompt:
          "A list has one click listener, on its <ul>. In that listener, what gives the very element that was clicked?",
        options: ["event.currentTarget", "event.type", "event.detail", "event.target"],
        key: 4,
      },
    ],
    [FORM_TASK, WINDOW_SIZE_TASK],
  ],
};
