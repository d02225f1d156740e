"use strict";
// Every position is worked out beforehand; this only draws one. Text reaches the page as text nodes alone.
const lines = JSON.parse(document.getElementById("lines").textContent);
const SUITS = { P: "pink", B: "blue", G: "green", Y: "yellow", R: "rocket" };
const MARKS = {
  winnable: ["✓", "keeps the win"],
  doomed: ["✗", "loses"],
  chance: ["~", "depends on the draw"],
  unknown: ["?", "not settled"],
};
const byId = (id) => document.getElementById(id);
const all = (selector) => document.querySelectorAll(selector);
const spoken = (card) => `${SUITS[card[0]]} ${card[1]}`;
let line = lines[0];
let step = line.start;

function element(tag, classes, ...children) {
  const made = document.createElement(tag);
  made.className = classes;
  made.append(...children.filter(Boolean));
  return made;
}

function labelled(made, ...words) {
  made.setAttribute("role", "img");
  made.setAttribute("aria-label", words.filter(Boolean).join(", "));
  made.title = made.getAttribute("aria-label");
  return made;
}

function suitSymbol(card) {
  const namespace = document.querySelector(".symbols").namespaceURI;
  const svg = document.createElementNS(namespace, "svg");
  svg.appendChild(document.createElementNS(namespace, "use")).setAttribute("href", `#${card[0]}`);
  return svg;
}

function cardFace(card, down, ...remarks) {
  const isTask = line.tasks.some((task) => task.card === card);
  const face = element("span", `card ${card[0]}`, card[1], suitSymbol(card));
  face.classList.toggle("task", isTask);
  face.classList.toggle("down", down);
  return labelled(face, spoken(card), isTask && "task card", down && "face down", ...remarks);
}

function heldCard(card, now, onTurn) {
  const mark = now.marks[card];
  const share = now.shares[card];
  const next = line.plays[step] === card;
  const face = cardFace(card, now.down.includes(card), mark && MARKS[mark][1], share, next && "played next");
  const held = element("li", "", face);
  held.dataset.card = card;
  if (mark) {
    held.dataset.mark = mark;
    held.appendChild(element("i", `mark ${mark}`, MARKS[mark][0])).ariaHidden = true;
  }
  if (share) held.appendChild(element("span", "share", share)).ariaHidden = true;
  held.classList.toggle("illegal", onTurn && !mark && Object.keys(now.marks).length > 0);
  held.classList.toggle("next", next);
  held.classList.toggle("mistake", next && step === line.mistake);
  return held;
}

function taskChips(owner, now) {
  return line.tasks.filter((task) => task.owner === owner).map(({ card, token }) => {
    const state = card in now.tasks ? (now.tasks[card] ? "done" : "failed") : "";
    const tick = { done: "✓", failed: "✗" }[state];
    const parts = [suitSymbol(card), card[1], token && element("small", "", token), tick && ` ${tick}`];
    const chip = element("span", `chip task ${card[0]} ${state}`, ...parts);
    return labelled(chip, `task ${spoken(card)}`, token && `token ${token}`, state);
  });
}

function seatView({ name, roles }, seat, now) {
  const place = (seat - now.leader + line.seats.length) % line.seats.length;
  const card = now.cards[place];
  const caption = seat === now.winner ? "wins" : card && place === 0 ? "led" : "";
  const who = element(
    "div", "who",
    element("bdi", "name", name),
    roles.length && element("span", "role", roles.join(", ")),
    ...taskChips(seat, now),
    element("span", "count", now.won[seat] === 1 ? "1 trick" : `${now.won[seat]} tricks`),
  );
  const hand = element("ul", "hand", ...now.hands[seat].map((held) => heldCard(held, now, seat === now.turn)));
  const played = element(
    "div", seat === now.winner ? "played winner" : "played",
    element("span", "", caption),
    card ? cardFace(card, false, "played") : element("span", "slot"),
  );
  if (card) played.dataset.card = card;
  const view = element("div", seat === now.turn ? "seat turn" : "seat", who, hand, played);
  // Room is kept at every step, so that the buttons stay under the finger.
  view.classList.toggle("sharing", line.steps.some((each) => each.turn === seat && Object.keys(each.shares).length));
  view.setAttribute("role", "group");
  view.setAttribute("aria-label", name);
  return view;
}

function draw() {
  const now = line.steps[step];
  const shown = lines.indexOf(line);
  byId("seats").replaceChildren(...line.seats.map((who, seat) => seatView(who, seat, now)));
  const open = taskChips(null, now);
  byId("open-tasks").replaceChildren(...(open.length ? ["Open tasks:", ...open] : []));
  for (const part of ["past", "next", "note"]) byId(part).textContent = now[part];
  byId("past").className = now.outcome;
  byId("counter").textContent = `${now.winner === null ? "Trick" : "After trick"} ${now.trick}\n${step} / ${line.plays.length} cards`;
  byId("controls").hidden = line.plays.length === 0;
  // Not `disabled`, which would take the focus from whoever steps by keyboard.
  for (const id of ["first", "back"]) byId(id).setAttribute("aria-disabled", step === 0);
  for (const id of ["forward", "last"]) byId(id).setAttribute("aria-disabled", step === line.plays.length);
  for (const tab of all("#switch button")) tab.setAttribute("aria-pressed", +tab.dataset.line === shown);
  for (const record of all(".record")) record.hidden = +record.dataset.line !== shown;
  for (const cell of all("[data-step]")) {
    if (+cell.dataset.step === step) cell.setAttribute("aria-current", "step");
    else cell.removeAttribute("aria-current");
  }
}

function goTo(wanted) {
  step = Math.max(0, Math.min(wanted, line.plays.length));
  draw();
}

// Stay on the same position if the other line passes through it, or else go back to where the two part.
function switchTo(other) {
  let shared = 0;
  while (shared < step && line.plays[shared] === other.plays[shared]) shared++;
  const wanted = other.setup === line.setup ? shared : other.start;
  line = other;
  goTo(wanted);
}

const trickBefore = () => (Math.ceil(step / line.seats.length) - 1) * line.seats.length;
const trickAfter = () => (Math.floor(step / line.seats.length) + 1) * line.seats.length;
const KEYS = {
  arrowleft: (event) => goTo(event.shiftKey ? trickBefore() : step - 1),
  arrowright: (event) => goTo(event.shiftKey ? trickAfter() : step + 1),
  home: () => goTo(0),
  end: () => goTo(Infinity),
  s: () => switchTo(lines[(lines.indexOf(line) + 1) % lines.length]),
};
document.addEventListener("keydown", (event) => {
  const action = KEYS[event.key.toLowerCase()];
  if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action(event);
});
byId("first").onclick = () => goTo(0);
byId("back").onclick = () => goTo(step - 1);
byId("forward").onclick = () => goTo(step + 1);
byId("last").onclick = () => goTo(Infinity);
for (const tab of all("#switch button")) tab.onclick = () => switchTo(lines[tab.dataset.line]);
for (const cell of all("[data-step]")) {
  cell.onclick = () => {
    goTo(+cell.dataset.step);
    if (byId("seats").getBoundingClientRect().top < 0) byId("table").scrollIntoView();
  };
}
const used = new Set(lines.flatMap((each) => each.steps.flatMap((now) => Object.values(now.marks))));
for (const mark of ["chance", "unknown"]) byId(`key-${mark}`).hidden = !used.has(mark);
byId("table").hidden = false;
draw();
