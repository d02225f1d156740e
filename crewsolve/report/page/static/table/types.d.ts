// Made from the Python types by `python -m tests.web.payload_types`. Do not edit.
export type Card = string;
export type Signal = {
  card: string;
  position: string | null;
  step: number;
};
export type Seat = {
  name: string;
  commander: boolean;
  roles: Array<string>;
  says: string;
  radio: Array<Signal>;
  changed: boolean;
};
export type Edition = "planet-nine" | "deep-sea";
export type Glyph = {
  shape: "card" | "winner" | "trick" | "run" | "sign" | "lead" | "captain" | "crew" | "said" | "secret";
  text: string;
  suit: string;
  struck: boolean;
};
export type Task = {
  card: string;
  owner: number | null;
  token: string | null;
  changed?: boolean;
  words?: string;
  picture?: Array<Glyph>;
};
export type Pile = {
  top: string | null;
  under: string | null;
};
export type Verdict = "winnable" | "doomed" | "unknown" | "chance";
export type State = "open" | "done" | "failed";
export type Progress = {
  state: State;
  words: string;
  reached: number;
  needed: number;
};
export type Status = "won" | "lost" | "unfinished";
export type Step = {
  hands: Array<Array<string>>;
  piles: Array<Pile>;
  trick: number;
  cards: Array<string | null>;
  leader: number;
  winner: number | null;
  won: Array<number>;
  turn: number | null;
  legal: Array<string>;
  marks: Record<string, Verdict>;
  chances: Record<string, number>;
  tasks: Record<string, boolean>;
  progress: Record<string, Progress>;
  conditions: Array<Progress>;
  outcome: Status;
  story: string;
  note: string;
};
export type Cell = {
  card: string;
  step: number;
  leads: boolean;
  wins: boolean;
};
export type Line = {
  label: string;
  setup: number;
  seats: Array<Seat>;
  jarvis: number | null;
  game: Edition;
  tasks: Array<Task>;
  conditions: Array<string>;
  plays: Array<string>;
  first: number;
  start: number;
  mistake: number | null;
  steps: Array<Step>;
  rows: Array<Array<Cell | null>>;
  facts: Array<[string, string]>;
  changes: string;
  passed: Array<string>;
};
export type Section = {
  title: string;
  paragraphs: Array<string>;
  header: Array<string>;
  rows: Array<Array<string>>;
};
export type Point = {
  step: number;
  trick: number;
  chance: number;
  missed: number | null;
  words: string;
};
export type Page = {
  title: string;
  deal: string;
  summary: string;
  tone: "good" | "bad" | "neutral";
  headline: Array<string>;
  lines: Array<Line>;
  sections: Array<Section>;
  curve: Array<Point>;
};
