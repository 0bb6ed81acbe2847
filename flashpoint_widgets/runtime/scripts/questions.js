import { toast } from "../../ui/scripts/toast.js";
import { readStored, writeStored } from "./storage.js";

const KEY = "workbench.questions";

/** Its address, if it shares this page's storage. */
export function workbench() {
  const link = document.querySelector('a[href$="workbench/"]');
  return link instanceof HTMLAnchorElement && link.origin === location.origin ? link.href : null;
}

/**
 * Add a calculator's present set-up to the workbench's questions.
 * @param {(message: object) => Promise<any>} send
 * @returns {Promise<string | null>} Why it was refused, if it was.
 */
export async function addQuestion(send) {
  const { question, error } = await send({ type: "question", text: readStored(KEY) });
  if (question && writeStored(KEY, question.text)) {
    const open = () => location.assign(workbench() ?? "");
    toast(`“${question.name}” is now one of your questions.`, { "Open the workbench": open });
  }
  return question ? null : error;
}
