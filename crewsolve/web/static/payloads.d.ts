// Made from the Python types by `python -m tests.web.payload_types`. Do not edit.
import type { Card, Signal, Seat, Edition, Glyph, Task, Pile, Verdict, State, Progress, Status, Step, Cell, Line, Section, Point, Page } from "./table/types.js";
export type TokenChange = "swap" | "move";
export type Owners = "draft" | "decision" | "distribution" | "agreed" | "offered" | "volunteer" | "two-volunteers" | "free";
export type Sonar = "normal" | "currents" | "rapture" | "none" | "unfamiliar";
export type Difficulty = {
  players: number;
  deals: number;
  share: number;
  low: number;
  high: number;
  attempts: number | null;
};
export type Mission = {
  game: Edition;
  value: number | Record<string, any>;
  title: string;
  summary: string;
  printed: boolean;
  tasks: number;
  points: number;
  timedPoints: number | null;
  fixed: Array<string>;
  own: Array<string>;
  tokens: Array<string>;
  tokenChange: TokenChange | null;
  owners: Owners;
  skipsCommander: boolean;
  roles: Array<string>;
  roleAnswers: Array<string>;
  commanderTakesRole: boolean;
  sonar: Sonar;
  difficulty: Array<Difficulty>;
  rules: Array<[string, string]>;
};
export type TaskCard = {
  id: string;
  words: string;
  picture: Array<Glyph>;
  group: "cards" | "none" | "amounts" | "trick" | "timing" | "tricks" | "own";
  cost: number;
  barred: boolean;
  predicts: boolean;
};
export type Taken = {
  card: string;
  owner: number | null;
  token: string | null;
  prediction?: number | null;
};
export type Drawn = {
  tasks: Array<Taken>;
  sonar: Sonar | null;
};
export type Distress = {
  repays: "yes" | "no" | "unclear";
  words: string;
};
export type Last = {
  name: string;
  result: Status;
  mission: Mission;
  attempt: number;
  distress: "off" | "on" | "paid";
};
export type Entering = {
  name: string;
  title: string;
  part: string;
};
export type Stage = {
  number: number;
  attempts: number;
  won: boolean;
  expected: number | null;
};
export type Up = {
  folder: string;
  played: number;
  mission: Mission;
  ahead: Array<Mission>;
  isFinished: boolean;
  attempt: number;
  players: number;
  names: Array<string>;
  expected: number | null;
  distress: "off" | "on" | "paid";
  distressAdvice: Distress | null;
  begun: string | null;
  tasks: Array<Task>;
  mayDraw: boolean;
  sonar: Sonar | null;
  last: Last | null;
  entering: Entering | null;
  way: Array<Stage>;
  wayWords: string;
};
export type Listed = {
  name: string;
  screen: string;
  title: string;
  words: string;
  outcome: Status | null;
  date: string | null;
  oneHand: boolean;
};
export type Row = {
  title: string;
  won: boolean;
  score: number;
  distress: boolean;
  attempts: Array<Listed>;
};
export type Example = {
  name: string;
  title: string;
  step: number;
  words: string;
};
export type Lesson = {
  title: string;
  advice: string;
  times: number;
  examples: Array<Example>;
};
export type Learner = {
  name: string;
  lessons: Array<Lesson>;
};
export type Learning = {
  heading: string;
  basis: string;
  players: Array<Learner>;
};
export type Log = {
  version: string;
  unread: number;
  unreviewed: number;
  up: Up;
  rows: Array<Row>;
  score: number;
  totals: Array<string>;
  players: Array<string>;
  learning: Learning | null;
  going: Array<Listed>;
  faulty: Array<Listed>;
  discarded: Array<string>;
};
export type Marked = {
  up: Up;
  clash?: string;
};
export type Remark = {
  seat: number;
  topic: string;
  says: string;
  card?: string;
  to?: number;
};
export type Radio = {
  seat: number;
  before_trick: number;
  card: string;
  position?: string | null;
};
export type Trick = {
  cards: Array<string>;
  ordered: boolean;
  leader: number | null;
  winner: number | null;
};
export type Form = {
  id: string | number | null;
  date: string | null;
  game: Edition;
  sonar: Sonar | null;
  timer: boolean;
  mission: number | Record<string, any> | null;
  variant: "challenge" | null;
  players: Array<string>;
  hands: Array<Array<string>>;
  left_over: boolean;
  leader: number | null;
  jarvis: number | null;
  tops: Array<string | null>;
  unders: Array<string | null>;
  commander: number | null;
  tasks: Array<Taken>;
  roles: Record<string, number>;
  talk: Array<Remark>;
  direction: string | null;
  distress_on: boolean;
  passed: Array<string | null>;
  drawn: Array<string | null>;
  radio: Array<Radio>;
  tricks: Array<Trick>;
  played: Record<string, number>;
  result: string | null;
  seat: number | null;
  long: number | null;
  holders: Record<string, number>;
  drawn_from: string | null;
};
export type Name = {
  name: string;
};
export type Invitation = {
  host: string;
  rows: Array<Array<number>>;
};
export type Need = {
  part: string;
  words: string;
};
export type Entry = {
  form: Form;
  folder: string;
  version: string;
  names: Array<string>;
  mission: Mission;
  signalling: Sonar;
  rest: number | null;
  commander: number | null;
  asksCommander: boolean;
  asksHolders: Array<string>;
  seen: Record<string, Array<number>>;
  pileToTurn: number | null;
  leaders: Array<number | null>;
  likely: Array<string> | null;
  needs: Array<Need>;
  ending: string | null;
  resultAlone: boolean;
  slip?: string;
};
export type Text = {
  text: string;
  version: string;
};
export type Fault = {
  words: string;
  line: number | null;
};
export type Reading = {
  title: string;
  clean: string;
  notes: Array<string>;
  faults: Array<Fault>;
  counts: boolean;
};
export type Read = {
  text: string;
  attempts: Array<Reading>;
};
export type Saved = {
  name: string;
  screen: string;
};
export type ListedGame = {
  name: string;
  title: string;
  outcome: Status | null;
};
export type Ask = "tokens" | "task" | "answer" | "owner" | "handover" | "accept" | "role_answer" | "role" | "silent" | "prediction" | "distress" | "pass" | "radio" | "card";
export type Choice = {
  words: string;
  card: string | null;
  position: string | null;
  goal: Task | null;
  number: number | null;
  changesNothing: boolean;
  chance?: number | null;
  low?: number | null;
  high?: number | null;
  equal?: boolean;
};
export type Turn = {
  ask: Ask;
  question: string;
  choices: Array<Choice>;
  best?: number;
  reason?: string;
};
export type Game = {
  mission: Mission;
  line: Line;
  next: "you" | "bots" | "pause" | "over";
  mover: number | null;
  turns: Array<Turn>;
  news: Array<string>;
  moves: number;
};
export type Question = {
  text: string;
  answers: Array<string>;
  areCards: boolean;
  isPile: boolean;
  how: string;
};
export type Review = {
  page: Page;
  attempts: Array<Record<string, any>>;
  mission: Mission;
  viewer: number | null;
  questions: Array<Question>;
  editor: string;
  whole: boolean;
};
export type Win = {
  verdict: Verdict;
  plays: Array<string>;
};
export type Advice = {
  parts: Array<Turn>;
  waiting: string;
  caveat: string;
};
export type Grade = "easy" | "medium" | "hard";
export type Puzzle = {
  title: string;
  deal: string;
  mission: Mission;
  grade: Grade;
  state: "open" | "refuted" | "solved" | "shown";
  line: Line;
  words: Array<string>;
};
export type OwnPuzzle = {
  name: string;
  title: string;
  grade: Grade;
  date: string | null;
};
export type OwnPuzzles = {
  puzzles: Array<OwnPuzzle>;
  untried: number;
};
export type Answers = {
  "missions": Array<Mission>;
  "tasks": Array<TaskCard>;
  "tasks/find": Array<string>;
  "tasks/draw": Drawn;
  "logbook": Log | null;
  "campaign/mark": Marked;
  "campaign/undo": Marked;
  "campaign/draw": null;
  "last-table": Form | null;
  "discard": Name;
  "restore": Name;
  "invitation": Array<Invitation>;
  "create": Name;
  "entry": Entry | null;
  "edit": Entry;
  "text": Text;
  "text/read": Read;
  "text/save": Saved;
  "line": Line;
  "practice/games": Array<ListedGame>;
  "practice/start": Name;
  "practice/retry": Name;
  "practice/game": Game;
  "practice/choose": Game;
  "practice/give-up": Game;
  "logbook/review": null;
  "review": Review;
  "answer": Record<string, string>;
  "marks": Record<string, Verdict>;
  "win": Win;
  "chances": Record<string, number>;
  "advice": Advice;
  "puzzle": Puzzle;
  "puzzle/own": OwnPuzzles;
  "practice/advance": Game;
  "practice/hint": Advice;
};
