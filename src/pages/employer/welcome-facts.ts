import type { AppLoadContext } from "react-router";
import type { WelcomeFacts } from "~/features/interviews/ui/employer-welcome";

export async function welcomeFacts(api: AppLoadContext["api"]): Promise<WelcomeFacts> {
  return {
    ...(await api.calendars.getCalendarSettings()),
    programmes: (await api.training.listProgrammes()).items,
    chosen: (await api.interviews.getCalendarChoice()).option !== null,
  };
}
