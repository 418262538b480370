import { existsSync } from "node:fs";
import { installSystemPackage, type PackageNames } from "~/platform/server/system-packages";

const everywhere = (name: string): PackageNames => ({ "apt-get": [name], dnf: [name], apk: [name], brew: [] });

const PROGRAMS: Record<string, PackageNames> = {
  bwrap: everywhere("bubblewrap"),
  python3: everywhere("python3"),
  radicale: { "apt-get": ["radicale"], dnf: ["radicale3"], apk: ["radicale"], brew: [] },
  javac: { "apt-get": ["default-jdk-headless"], dnf: ["java-latest-openjdk-devel"], apk: ["openjdk17-jdk"], brew: [] },
};

export default async function setup() {
  if (process.platform !== "linux") return;
  for (const [program, packages] of Object.entries(PROGRAMS)) {
    if (!existsSync(`/usr/bin/${program}`)) await installSystemPackage(program, packages);
  }
}
