import { existsSync } from "node:fs";
import { parseArgs } from "node:util";
import { issueAdminLink } from "~/features/accounts/server/setup";
import { helpServing } from "~/main/processes/help-serving";
import { emailAddress } from "~/platform/fields";
import { readConfig } from "~/platform/server/config";
import { scopeOf } from "~/platform/server/context";
import { startSpeaking } from "~/platform/server/language/speaking";
import { OperatorError } from "~/platform/server/operator-error";
import { VERSION } from "~/platform/server/package-root";
import { doctorCommand } from "./doctor-command";
import { builtSite } from "./http/built-site";
import { type ImportFlags, importFile } from "./import-command";
import { seedCommand } from "./seed/command";
import { type ServeOptions, serve } from "./serve";
import { openServices } from "./services";

const USAGE = `Usage: foothold COMMAND

  serve          Run the school
  serve --demo   Run a fictitious school
  admin EMAIL    Print a link that sets an admin's password, adding the admin if need be
  import FILE    Add and update candidates from a CSV or XLSX file, all or nothing
      --dry-run        Only say what would happen
      --course CODE    The program of new people whose row names none
      --date-order O   dayFirst or monthFirst, for a sheet whose dates do not show it
      --skip-rows 5,8  Leave out these rows
      --tab NAME       A workbook's tab to import; repeat it for several
      --encoding E     windows-1252 or macintosh, for a file that is not Unicode
      --invite         Mail an invitation to everyone who has no account
      --include-erased Also import the rows of people who were erased
  seed --candidates N
                 Add N fictitious graduates, available to employers, to the demo school
  backup FILE    Save the database, the files and the secret in one archive, also while the school runs
  restore FILE   Bring such an archive back, into an empty database
      --overwrite      Replace the FILE, or the school, that is already there
  doctor         Check the database, storage, mail and integrations, and say how to mend them
  --version      Print the version

Settings come from the environment or a .env file; see docs/operators/configuration.md.`;

async function printAdminLink(address: string | undefined): Promise<void> {
  const email = emailAddress().safeParse(address).data;
  if (!email) throw new OperatorError("Give the admin's address: foothold admin EMAIL");
  const { services, close } = await openServices(readConfig(process.env));
  const link = await issueAdminLink(scopeOf(services), email).finally(close);
  if (!link) throw new OperatorError("That address belongs to an account that is not an admin's.");
  console.log(`Set the password with this one-time link:\n  ${link}`);
}

const IMPORT_FLAGS = {
  "dry-run": { type: "boolean" },
  invite: { type: "boolean" },
  "include-erased": { type: "boolean" },
  course: { type: "string" },
  "date-order": { type: "string" },
  "skip-rows": { type: "string" },
  tab: { type: "string", multiple: true },
  encoding: { type: "string" },
} as const;

function readArguments(args: string[]): {
  words: string[];
  demo: boolean;
  help: boolean;
  version: boolean;
  overwrite: boolean;
  candidates?: string;
} & ImportFlags {
  const flag = { type: "boolean", default: false } as const;
  try {
    const options = {
      demo: flag,
      help: { ...flag, short: "h" },
      version: flag,
      overwrite: flag,
      candidates: { type: "string" } as const,
      ...IMPORT_FLAGS,
    };
    const { positionals, values } = parseArgs({ args, options, allowPositionals: true });
    return { words: positionals, ...values };
  } catch {
    throw new OperatorError(USAGE);
  }
}

async function dispatch(args: string[], createSite: ServeOptions["createSite"]): Promise<void> {
  const { words, demo, help, version, overwrite, candidates, ...importFlags } = readArguments(args);
  const [command, ...rest] = words;
  if (help || version) return console.log(help ? USAGE : VERSION);
  if (command === "help-serving" && process.send) return helpServing(createSite);
  if (existsSync(".env")) process.loadEnvFile();
  const isPlain = !demo && Object.keys(importFlags).length === 0;
  if (command === "seed" && rest.length === 0 && isPlain && !overwrite) return seedCommand(candidates);
  if (candidates !== undefined) throw new OperatorError(USAGE);
  if ((command === "backup" || command === "restore") && rest[0] && rest.length === 1 && isPlain) {
    const { backupCommand, restoreCommand } = await import("./backup/commands");
    return (command === "backup" ? backupCommand : restoreCommand)(rest[0], overwrite);
  }
  if (overwrite) throw new OperatorError(USAGE);
  if (command === "doctor" && rest.length === 0 && isPlain) return doctorCommand();
  if (command === "import" && rest[0] && rest.length === 1 && !demo) return importFile(rest[0], importFlags);
  if (Object.keys(importFlags).length > 0) throw new OperatorError(USAGE);
  if (command === "serve" && rest.length === 0) {
    return serve({ config: readConfig(process.env, demo ? "data-demo" : "data"), demo, createSite });
  }
  if (command === "admin" && rest.length <= 1 && !demo) return printAdminLink(rest[0]);
  throw new OperatorError(USAGE);
}

/** Returns the exit code. */
export async function runCommand(args: string[], createSite: ServeOptions["createSite"] = builtSite): Promise<number> {
  startSpeaking();
  try {
    await dispatch(args, createSite);
    return 0;
  } catch (error) {
    if (!(error instanceof OperatorError)) throw error;
    console.error(error.message);
    return 1;
  }
}
