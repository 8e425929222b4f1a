// What the pages' modules hand to each other. For tsc only: never served.

/** What h() and patch() draw. Anything falsy is left out. */
type Child = Node | string | number | boolean | null | undefined | Child[];

type Handlers = { [Type in keyof HTMLElementEventMap as `on${Type}`]?: ((event: HTMLElementEventMap[Type]) => unknown) | null };

/** Attributes and handlers. `key` sets identity, and `vars` CSS variables. */
interface Props extends Handlers {
  key?: unknown;
  vars?: Record<string, number | string>;
  [attribute: string]: unknown;
}

/** What h() notes on the nodes that it makes. */
interface EventTarget {
  identity?: string;
  handlers?: Record<string, ((event: Event) => unknown) | null>;
}

type Args = Record<string, unknown>;
type Act = (intent: string, args?: Args, quiet?: boolean) => Promise<Answer>;

/** What has been chosen on the page and not yet sent. It lasts for one step. */
interface Ui {
  choice?: Key | null;
  pick?: number | Key | null;
  rethink?: boolean;
  /** The challenge is to follow the speech. */
  after?: boolean;
  ticks?: Record<number, boolean | undefined>;
  me?: boolean;
  /** The digits typed so far. */
  pin?: string;
  forgot?: boolean;
  /** The player has held their papers open. */
  looked?: boolean;
  /** A move that the console is about to send. */
  pending?: { label: string; sent?: boolean } | null;
  /** By seat, before a deal: who is to play, and which paper card they drew. */
  dealtIn?: Record<number, boolean>;
  cards?: Record<number, Key>;
}

interface PageControls {
  table: Table;
  ui: Ui;
  change(changes: Ui): void;
  act: Act;
}

/** One seat's part in a step, on its own phone. */
interface Hand<Asked = Task> extends PageControls {
  seat: number;
  task: Asked;
}

/** All that a part of the player's page needs. */
interface Phone extends PageControls, SeatView {
  /** A button that shows this player's papers while it is held. */
  holdPapers(name: string, label: Child, props?: Props): Child;
}

/** All that a part of the console needs. */
interface ConsoleControls extends PageControls {
  mine: ConsoleView;
  /** Null until its words have been fetched. */
  part(name: string): ConsolePart | null;
  open(panel?: string, seat?: number): void;
  ask(title: string, lines: string[], intent: string, args?: Args): void;
}

/** A module of console/parts.js. */
type ConsolePart = typeof import("../console/dealing.js")
  & typeof import("../console/bots.js")
  & typeof import("../console/sharing.js")
  & typeof import("../console/ledger.js")
  & { panel(controls: ConsoleControls, seat?: number): Child };

interface ChairLook {
  mark?: Key | null;
  pressed?: boolean;
  disabled?: boolean;
}

/** What a step asks of the moderator. */
interface Entry {
  /** Above the ring. */
  card?: Child;
  /** On the table, inside the ring. */
  middle?: Child;
  chairs?: Record<number, ChairLook>;
  /** What a tap on one of `chairs` enters. Without it, a chair opens its seat's panel. */
  choose?(seat: number): unknown;
  /** In place of the dock's large button. */
  primary?: Child;
  hint?: string;
}

/** A console that is sent the secrets, which happens only in a game. */
type TrustedConsoleControls = ConsoleControls & { table: TableInGame; mine: { secrets: AllSecrets } };

type TableInGame = Table & { game: Game };

type NameForm = HTMLFormElement & { elements: { name: HTMLInputElement } };

/** Empty if no answer came. */
type Reply<Body> = Partial<Body> & { status?: number };

interface SealedRequest {
  method?: string;
  /** By their names in lower case. */
  headers?: Record<string, string>;
  body?: string | Blob;
  /** A text body is padded to at least this many bytes. */
  room?: number;
  signal?: AbortSignal;
  keepalive?: boolean;
  /** In the place of fetch. */
  carry?: (path: string, request: { method: string; body: Blob | Uint8Array<ArrayBuffer>; signal?: AbortSignal; keepalive?: boolean }) => Promise<Pick<Response, "status" | "body">>;
}

interface SealedReply {
  status: number;
  headers: Record<string, string | undefined>;
  chunks: AsyncIterable<Uint8Array<ArrayBuffer>>;
}
