// What the players answer when the commander asks. It changes no verdict, but advice takes it in.
/** @import {TaskCard} from "../payloads.js" */
/** @import {Editor} from "./types.js" */
/** @import {View} from "../table/dom.js" */
import { picker, seatOptions } from "../fields.js";
import { says, spoken } from "../table/cards.js";
import { h } from "../table/dom.js";

const ASKED_ONCE = ["agreed", "offered", "volunteer", "two-volunteers"];

/** @type {(editor: Editor, goals: TaskCard[]) => View | false} */
export function answersView({ entry, form, change }, goals) {
  const { owners, roleAnswers, tasks } = entry.mission;
  const open = form.tasks.find((task) => !Number.isInteger(task.owner))?.card;
  const card = owners === "distribution" || owners === "free" ? open : undefined;
  const mayPass =
    form.game === "deep-sea" && owners === "draft" && Boolean(open) && form.tasks.length < form.hands.length;
  const isAboutTasks =
    Boolean(card) || mayPass || (owners === "decision" && tasks > 0) || ASKED_ONCE.includes(owners);
  if (!isAboutTasks && !roleAnswers.length) return false;
  const topic = isAboutTasks ? "tasks" : "roles";
  const asked = seatOptions(entry.names).filter(
    ([seat]) => mayPass || (seat !== entry.commander && seat !== form.jarvis),
  );
  const pickers = asked.map(([seat, name]) => {
    const given = form.talk.find((each) => each.seat === seat && each.topic === topic && each.card === card);
    const others = form.talk.filter((each) => each !== given);
    const words = mayPass ? ["pass"] : isAboutTasks ? ["no", "yes"] : roleAnswers;
    return picker(
      `${name} said`,
      words.map((word) => [word, word]),
      given?.says,
      (word) =>
        change({ talk: word === given?.says ? others : [...others, { seat, topic, says: word, card }] }),
    );
  });
  const about = card ? `, on ${goals.find(({ id }) => id === card)?.words ?? spoken(card)}` : "";
  const title = mayPass ? "Passes in the draft" : says("Answers to the commander") + about;
  return h("details.field", {}, h("summary", {}, title), h("div.stack", {}, pickers));
}
