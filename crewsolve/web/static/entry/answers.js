// What the players answer when the commander asks. It changes no verdict, but advice takes it in.
/** @import {Editor} from "./types.js" */
import { picker, seatOptions } from "../fields.js";
import { spoken } from "../table/cards.js";
import { h } from "../table/dom.js";

/** @param {Editor} editor */
export function answersView({ entry, form, change }) {
  const { owners, roleAnswers, tasks } = entry.mission;
  const card =
    owners === "distribution" ? form.tasks.find((task) => !Number.isInteger(task.owner))?.card : undefined;
  const isAboutTasks = Boolean(card) || (owners === "decision" && tasks > 0);
  if (!isAboutTasks && !roleAnswers.length) return false;
  const topic = isAboutTasks ? "tasks" : "roles";
  const asked = seatOptions(entry.names).filter(([seat]) => seat !== entry.commander && seat !== form.jarvis);
  const pickers = asked.map(([seat, name]) => {
    const given = form.talk.find((each) => each.seat === seat && each.topic === topic && each.card === card);
    const others = form.talk.filter((each) => each !== given);
    const words = isAboutTasks ? ["no", "yes"] : roleAnswers;
    return picker(
      `${name} said`,
      words.map((word) => [word, word]),
      given?.says,
      (says) => change({ talk: says === given?.says ? others : [...others, { seat, topic, says, card }] }),
    );
  });
  const title = `Answers to the commander${card ? `, on ${spoken(card)}` : ""}`;
  return h("details.field", {}, h("summary", {}, title), h("div.stack", {}, pickers));
}
