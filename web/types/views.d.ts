// What the box sends to a page, as companion/table/views builds it. For tsc only: never served.

type Lang = "fa" | "en";
type Line = Record<Lang, string>;
/** Pages take roles, sides and endings as data: each is a key into the words. */
type Key = string;
type StepKind = Key;
type SettingValue = string | number | boolean;

interface Stamp {
  boot: string;
  version: number;
  /** Seconds on the box's own clock. */
  now: number;
}

interface View<Private = unknown> extends Stamp {
  public: Table;
  private: Private;
}

/** The private part of a view, by the `as` that asks for it. */
interface PrivateViews {
  table: null;
  seat: SeatView;
  console: ConsoleView;
}

/** What anyone in the room may see. */
interface Table {
  evening: number;
  settings: Settings;
  /** Of the game in play, or else of the next. */
  edition: Key;
  moderated: boolean;
  step: Step;
  paused: Key | null;
  eyes_closed: boolean;
  music: Key | null;
  clock: Clock | null;
  line: Line;
  /** A bot's words outlast its turn, so they come with its seat. */
  notices: { line: Line; speaker: number | null }[];
  narrated: boolean;
  /** What a moderator who narrates has to say. His Next starts a `fixed` step, and cannot end it. */
  prompt: { line: Line; fixed: boolean } | null;
  speech: { id: number; cut: boolean };
  speaker: boolean;
  seats: Seat[];
  game: Game | null;
  requests: { kind: Key; seat: number | null; until: number }[];
  friendly: boolean;
  trial: boolean;
  pairing: boolean;
  slide: Slide | null;
  /** The game is a dummy. `answers` are sent once a drill is over. */
  practice: { answers: Registered[] | null } | null;
}

interface Slide {
  key: Key;
  number: number;
  of: number;
  panels: { label: Key; art: Key[] }[];
}

/** One seat's answer to one question. Seat 0 is the moderator. */
interface Registered {
  seat: number;
  asked: StepKind;
  about: number | null;
  missed: boolean;
  by_hand: boolean;
  yes: boolean | null;
  seats: number[];
  role: Key | null;
  unanswered: boolean;
}

interface Settings {
  /** The rest are read only by the settings panel, by their declared keys. */
  [key: Key]: unknown;
  lang: Lang;
  volume: number;
  cafe_name: string;
  music: number;
  table_name: string;
  players: number;
  moderator: boolean;
  input: "phones" | "house_phone" | "hands";
  paper_cards: boolean;
  bots: "normal" | "easy";
  edition: Key;
  timers: Record<Key, number>;
  rules: Record<Key, SettingValue>;
}

interface Step {
  id: number;
  kind: StepKind;
  /** The speaker, inviter, shooter or candidate. */
  seat: number | null;
  /** The guest or target. */
  other: number | null;
  purpose: Key | null;
  waiting: number[];
  /** When a secret window closed, while the box waits to hear from the phones. */
  ended: number | null;
  /** This vote is taken with eyes open. */
  at_once: boolean;
  /** The turn's speech is lost. */
  silent: boolean;
  /** The time for an invitation is running. */
  inviting: boolean;
  /** Who may be given a challenge in this turn, and those of them who have asked, in order. */
  challengers: number[];
  asking: number[];
}

interface Clock {
  total: number;
  left: number;
  since: number | null;
  warning: boolean;
}

interface Seat {
  seat: number;
  name: string;
  confirmed: boolean;
  bot: boolean;
  in: boolean;
  phone: Key | null;
  numpad: Key | null;
  buttons: boolean;
  warnings: number;
  speeches_owed: number;
}

interface Game {
  round: number;
  /** Only those that differ from the standard game. */
  rules: Record<Key, SettingValue | undefined>;
  /** What a talk asks and an announcement tells, and the answers. */
  identity_kind: "role" | "side";
  identities: Key[];
  talks_left: number;
  shots_left: number;
  phase: Key;
  history: PastEvent[];
  to_expel: number[];
  bots: boolean;
  outcome: { winner: Key; ending: Key } | null;
}

interface PinView {
  wanted: "choose" | "enter";
  tries_left: number;
  mistyped: boolean;
}

interface PastEvent {
  round: number;
  held_by?: Record<number, string | undefined>;
  event: Key;
  seat?: number;
  other?: number;
  left?: number[];
  seats?: number[];
  identities?: Key[];
  counts?: { shots: number; talks: number; owner_guns: number } | null;
  by_name?: boolean;
}

/** On a hand-over screen, `secret` and `task` are not sent. */
interface SeatView {
  seat: number;
  lent: boolean;
  handover?: true;
  pin?: PinView;
  secret: Secret | null;
  /** This seat's own, from the last shot, guess or vote. */
  presses: { round: number; answers: Partial<Registered>[] } | null;
  /** For a player who is out. */
  notebook: { roles: Key[]; hunches: [seat: number, role: Key][] } | null;
  task: Task | null;
  /** Null unless a shot or a vote is near. */
  ready_ahead?: boolean | null;
}

interface Secret {
  role: Key;
  side: Key | null;
  armed: boolean;
  self_saved: boolean | null;
  traits: Key[];
  seen: { key: Key; seats: number[]; allies: boolean }[];
  own: object | null; // what the edition's own moves have taught
  talks: { round: number; other: number; invited: boolean; claim: Key | null; gun: boolean }[];
}

interface Choice {
  seats: number[];
  why_not: Key | null;
}

interface ReadyTask {
  ready: boolean;
}

interface TurnTask {
  speaking: boolean;
  invite: Choice;
  shoot: Choice;
  partners: number[];
}

interface AimTask {
  targets: number[];
}

interface TalkTask {
  inviter: boolean;
  asked: boolean;
  answered: boolean;
  claim: Key | null;
  proposer: number | null;
  giver: number | null;
  gun: boolean | null;
  returned: number[];
}

interface NameDoctorTask {
  seats: number[];
  named: boolean;
  doctor?: number | null;
}

interface GuessTask {
  suspects: number[];
  roles: Key[];
  guess: { target: number | null; role: Key | null } | null;
}

interface TicksTask {
  candidates: number[];
  ticked: number[] | null;
}

interface PressTask {
  press: boolean | null;
}

/** Only the part that belongs to the step's kind is sent, so each function names the part it reads. */
type Task = ReadyTask & TurnTask & AimTask & TalkTask & NameDoctorTask & GuessTask & TicksTask & PressTask;

/** The assistant is sent `viewer` alone. */
interface ConsoleView {
  viewer: "console" | "assistant";
  trusted: boolean;
  just_booted: boolean;
  time_told: boolean;
  practice_due: boolean;
  conditions: Conditions;
  cards: string[];
  assistant_key: string;
  has_assistant: boolean;
  has_pin: boolean;
  may_show_papers: boolean;
  links: { kind: Key; seat: number; token: string; name: string | null }[];
  loans: number[];
  lacks: { seat: number; needs: Key }[];
  house_phone: { paired: boolean; key: string; stopped: boolean };
  undo: { heard: Key | null } | null;
  secrets: AllSecrets | null;
}

interface Conditions {
  address?: string | null;
  simulated?: boolean;
  speaker?: boolean;
  upkeep?: string | null;
  backup_due?: boolean;
  voice_progress?: [done: number, total: number] | null;
  storage?: string | null;
  restored?: string | null;
  rewound?: boolean;
  devices?: string | null;
  cards_stale: boolean;
}

interface AllSecrets {
  owner_guns: number;
  history: SecretEvent[];
  yet_to_press: number[];
  by_hand: number[];
  /** Who should wake or signal. It is shown from `watch_from`, on the box's own clock. */
  watch: { seat: number; sign: Key }[];
  watch_from: number;
  entered: number[];
  seats: {
    seat: number;
    role: Key;
    side: Key | null;
    /** Whether the side was joined in the game. */
    joined: boolean;
    armed: boolean;
    vest: boolean;
    saves: number;
    own: object | null;
    task: Task | null;
  }[];
  /** What the moderator has entered for a guesser who points. */
  task: GuessTask | null;
}

/** Only the part that belongs to its kind of `event` is sent. */
interface SecretEvent {
  held_by: PastEvent["held_by"];
  round: number;
  event: Key;
  left: number[];
  missed: [candidate: number | null, seats: number[]][];
  seat: number;
  other: number;
  /** A shot's fate, or the reason of a vote's tally. */
  why: Key;
  claim: Key | null;
  gun: boolean;
  named: number | null;
  /** Null once he is out. */
  doctor: number | null;
  save: boolean;
  seats: number[];
  against: [candidate: number, voters: number[]][];
  own: { at?: number | null; role?: Key | null };
}

interface Refusal {
  code?: Key;
  message?: string;
}

/** The box's answer to an intent. */
interface Answer {
  done?: boolean;
  error?: Refusal;
}

/** The bounds of the settings, written into the console's page. */
interface Limits {
  /** Each preset, and the settings that it makes. */
  presets: [Key, Args][];
  /** A game's length, by edition, preset and number of players. */
  minutes: Record<Key, Record<Key, Record<string, number>>>;
  /** By edition. */
  balance: Record<Key, Balance | undefined>;
  players: [number, number];
  fields: PanelField[];
  /** Each edition, and the house rules that it does not have. */
  editions: Record<Key, Key[]>;
  /** The roles, by edition and number of players. */
  casts: Record<string, Record<number, Key[]>>;
}

/** Who won with bots on both sides. */
interface Balance {
  /** By the number of players. */
  standard: Record<string, { games: number; rescue: number } | undefined>;
  /** By a preset's name, or by "rule=value". */
  leans: Record<string, Lean>;
}

interface Lean {
  games: number;
  side: Key | null;
  points: number;
}

/** A setting on the console's panel. It has either options or a range. */
interface PanelField {
  section: Key;
  name: Key;
  in_game: boolean;
  options?: SettingValue[];
  /** The least, the most, the step and the standard value. */
  range?: [number, number, number, number];
}

/** The virtual box, from /api/box. */
interface BoxState {
  trusted: boolean;
  trial: boolean;
  in_game: boolean;
  line: Line;
  notice: Line | null;
  lamps: Record<Key, boolean>;
  controls: Key[];
  seats: { seat: number; name: string; usable: boolean }[];
  pads: BoxPad[];
  legends: Record<"moderator" | "seat", Record<string, Key>>;
}

interface BoxPad {
  pad: number;
  /** 0 is the moderator. */
  seat: number | null;
  plugged: boolean;
  usable: boolean;
}
