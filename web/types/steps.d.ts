// What a step may say about itself in web/steps and web/editions. Every field is optional.

type Steps<Part> = Partial<Record<StepKind, Part>>;

/** What every screen shows, the table screen included. */
interface PublicStep {
  /** In place of the words `room.step_<kind>`. */
  title?(table: Table, names: { who: string; other: string }): string;
  /** A game can be dealt. */
  betweenGames?: true;
  /** The table screen tells how to join. */
  joining?: true;
  /** The finished game's story is told. */
  story?: true;
  /** The table screen shows the narrator's line as news. */
  news?: true;
  /** It tells the history's last event, which the table screen makes a moment of. */
  result?: true;
  /** Phones show the narrator's line large. */
  loud?: true;
  /** `step.other` is a partner, not a target. */
  pair?: true;
  /** The table waits for the phones in `step.waiting`, so the ring marks those that are lost. */
  needsPhones?: true;
  /** The answer is a seat, picked from `task.seats`. */
  namesSeat?: true;
  /** Everyone should see it, so a phone on another page goes back to its seat. */
  watched?: true;
  /** Whether someone is waiting for this seat's answer, so that it is called back at once. */
  urgent?(mine: SeatView): boolean;
}

interface StepRenderers {
  phone?: PhoneStep;
  console?: ConsoleStep;
}

interface PhoneStep {
  /** The heading, for a seat that has a task. */
  title?(hand: Hand): string;
  /** The controls of a seat that has a task. They take the ring's place. */
  task?(hand: Hand): Child;
  aboveTask?(phone: Phone): Child;
  /** The kind of step whose unsent choice it takes over. */
  continues?: string;
  /** In the dock, for a seat that has no task. */
  listening?(phone: Phone): Child;
  /** In place of the ring, for every seat. */
  scene?(phone: Phone): Child;
  /** The whole screen, for a seat that has a task while eyes are open. */
  wholeScreen?(hand: Hand): Child;
  /** The whole screen, for a seat that is in while eyes are closed. If it gives nothing, `task` is drawn. */
  closedEyes?(phone: Phone): Child;
  asksWhilePaused?(table: Table): boolean;
  /** The papers are large until the seat is ready. */
  firstLook?: true;
  /** A borrowed phone may be passed on after any act. */
  passesPhone?: true;
  /** The phone vibrates as the step begins. */
  buzzes?: true;
  /** Whether the screen is kept on. Otherwise it may sleep while eyes are open. */
  awake?: "on" | "as it is";
}

interface ConsoleStep {
  /** What a trusted moderator can enter. Otherwise the ring marks who should wake or signal. */
  entry?(controls: TrustedConsoleControls): Entry;
  /** While it waits for a silent phone. Otherwise a tap on that chair takes the answer by hand. */
  awaited?(controls: TrustedConsoleControls): Entry;
  /** Above the ring. */
  card?(controls: ConsoleControls): Child;
  /** Below the ring. */
  below?(controls: ConsoleControls): Child;
  /** In place of the Next button. */
  next?(controls: ConsoleControls): Child;
  nextHint?(): string;
  /** A reason to ask before Next is sent. */
  askFirst?(controls: ConsoleControls): string | null;
  /** A row under the Next button. */
  buttons?(controls: ConsoleControls): Child;
  /** The intent that gives the step more time. */
  extend?: "add_time" | "hold_window";
  /** Next cannot cut it short. */
  runsItself?: true;
  /** With no moderator, only its players end it. */
  endedByPlayers?: true;
  /** The game is over, so there is nothing to pause. */
  ended?: true;
  /** A notice does not take the place of the narrator's line. */
  keepsLine?: true;
  /** The line is shown whole, even if that pushes the ring down. */
  longLine?: true;
}

interface PublicEdition {
  steps?: Steps<PublicStep>;
  /** Its own events after which the history says who left. */
  removals?: Key[];
  /** Whether talks and shots are no longer counted. */
  movesOver?(game: Game): boolean;
}

interface EditionRenderers {
  /** A note on this seat in the moderator's ledger. */
  ledger?(seat: AllSecrets["seats"][number]): string | 0 | null;
  /** The secret of one of its own moves, in the moderator's story so far. */
  record?(table: Table, past: SecretEvent): string | false;
  steps?: Steps<StepRenderers>;
  /** The keys of the papers' advice, most particular first, in place of `general`. */
  advice?(secret: Secret, general: (Key | false | null)[]): (Key | false | null)[];
  /** More lines for "What you know". */
  learned?(table: Table, secret: Secret): (string | false)[];
}
