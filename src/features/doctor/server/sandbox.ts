import { existsSync } from "node:fs";
import { broken, type Check, off, warning, working } from "~/platform/server/health-check";
import { findOnPath } from "~/platform/server/system-packages";

const INSTALL = "On Linux, install bubblewrap, python3 and a JDK (default-jdk-headless on Debian).";

export const sandboxCheck: Check = {
  name: "sandbox",
  title: "Code sandbox",
  remedy: "Check that the machine has memory and processor time to spare, and try again.",
  async run({ sandbox, config }) {
    const [javascript, python, java] = await Promise.all([
      sandbox.canRun("javascript"),
      sandbox.canRun("python"),
      sandbox.canRun("java"),
    ]);
    if (!javascript) return broken("JavaScript answers cannot be run.", "Install Foothold's packages again.");
    if (python && java) return working("Test programs ran in JavaScript, Python and Java.");
    if (config.bubblewrap && !existsSync(config.bubblewrap)) {
      return broken("BWRAP names a program that is not there.", "Correct BWRAP, or unset it to use the PATH.");
    }
    const missing = `Answers in ${[!python && "Python", !java && "Java"].filter(Boolean).join(" and ")} are kept but not run.`;
    if (!config.bubblewrap && !findOnPath("bwrap")) return off(`JavaScript runs. ${missing}`, INSTALL);
    const barred = (!python && existsSync("/usr/bin/python3")) || (!java && existsSync("/usr/bin/javac"));
    if (!barred) return warning(missing, INSTALL);
    return broken(
      `${missing} The programs are installed, but fail inside bubblewrap.`,
      "Use bubblewrap 0.8 or later, and allow it user namespaces, which containers and AppArmor often forbid.",
    );
  },
};
