import { startSpeaking } from "~/platform/server/language/speaking";

startSpeaking();
