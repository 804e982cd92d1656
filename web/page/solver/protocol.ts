/** The JSON that passes between the page and the WebAssembly module; `src/protocol.rs` is the other side. */

/** Each request's fields and its answer, by name. */
interface Calls {
  catalogue: { fields: object; answer: Catalogue };
  read: { fields: Line; answer: Setup };
  position: { fields: { by: Source; effort?: Effort } & Line; answer: Position };
  why: { fields: Line; answer: string };
  drills: { fields: Upload; answer: Series };
  games: { fields: Upload; answer: string[] };
  review: { fields: Upload & { game: number }; answer: Review };
  overview: { fields: { by: Source } & Ending; answer: Overview };
  size: { fields: Ending; answer: number };
  heat: { fields: { fen: string; square: string }; answer: Heat };
  engine: { fields: Ending & { segments: number; audit: boolean }; answer: EngineRun };
  reference: { fields: Ending & { wrong_rule: string | null }; answer: Counts };
  chomp: { fields: { rows: number[] }; answer: Chomp };
}

export type Call = keyof Calls;
export type Fields<C extends Call> = Calls[C]["fields"];
export type Answer<C extends Call> = Calls[C]["answer"];

/** What the module says during a call: any number of notes, then an answer, a refusal or a panic. */
export type Message = { note: Note } | { answer: unknown } | { refusal: string } | { panic: string };

export type Note = { progress: Progress } | { proving: { percent: number } } | { finished: Stage };
export type Stage = "solve" | "count" | "audit";

export interface Progress {
  material: string;
  /** Whether the table is the one for the fifty-move rule. */
  under_rule: boolean;
  rounds: number;
  deepest: number | null;
  operations: number;
}

/** Whose table answers. */
export type Source = "engine" | "reference";
export type Colour = "white" | "black";
/** How much of a position is proved, where no table has it. */
export type Effort = "position" | "play" | "glance" | "all_moves";
export type Result = "win" | "draw" | "loss";

export interface Upload {
  name: string;
  file: Uint8Array;
}

export interface Series {
  name: string;
  drills: Drill[];
  /** What was left out of the file. */
  notes: string[];
}

export interface Drill {
  name: string;
  start: string;
  idea: string | null;
}

export interface Ending {
  material: string;
  board: string;
}

export interface BatteryRow extends Ending {
  name: string;
  why: string;
}

export interface Catalogue {
  endings: string[];
  classics: Series;
  batteries: BatteryRow[][];
  /** `battery` is the index of the battery that has to catch the rule. */
  wrong_rules: { name: string; description: string; battery: number }[];
}

/** A position in any form that the command reads, and the moves played from it in UCI notation. */
export interface Line {
  start: string;
  moves: string[];
}

/** For the side to move. The clock or a repetition draws a cursed win and a blessed loss. */
export interface Worth {
  category: "win" | "cursed-win" | "draw" | "blessed-loss" | "loss" | "unknown";
  /** The worst and the best that the result may be. */
  bounds: [Result, Result];
  source: "table" | "proof";
  /** Plies to mate without the rule: negative when losing. A proof has none. */
  dtm: number | null;
  /** Whether that mate comes in time. */
  mate_fits: boolean;
  /** What decides the game if it does not, in words. */
  cause: string;
}

/** Men by square, each as its FEN letter. */
export type Men = Record<string, string>;

export interface Diagram {
  width: number;
  height: number;
  men: Men;
  turn: Colour;
}

/** A position in a game. */
export interface Scene extends Diagram {
  fen: string;
  /** The FEN, or where a repetition is at stake an earlier one with the moves since. */
  link: string;
  check: boolean;
  /** The squares of the last move. */
  last: string[];
}

/** What is known of the end of a line before anything is solved. */
export interface Setup extends Scene, Ending {
  clock: number;
  /** Until the fifty-move rule ends the game, where it counts. */
  plies_left: number | null;
  /** How often the position has been on the board. */
  occurrences: number;
  end: "checkmate" | "dead" | "stalemate" | "repetition" | "clock" | null;
  /** None once the game is over. */
  moves: Move[];
  notation: string;
  pgn: string;
}

/** Its moves come best first. */
export interface Position extends Setup {
  /** None where no table may be made and no proof tried. */
  worth?: Worth;
  /** Why the result is unknown, and a command that has a better chance. */
  unproved?: { reason: string; command: string | null };
}

export interface Move {
  uci: string;
  san: string;
  from: string;
  to: string;
  promotion: string | null;
  /** How often the position after it will have been on the board. */
  occurrences: number;
  /** For the side that makes the move, counting the move itself. */
  worth?: Worth;
}

export interface Review {
  /** The start, and the position after each move. */
  steps: Step[];
  /** How many moves were. */
  judged: number;
  /** Which were not, though they were tried, and why. */
  gaps: string[];
  concession: string | null;
  /** Why the game could not be followed to its end. */
  flaw: string | null;
  pgn: string;
}

export interface Step extends Scene {
  /** Of the move that led here, such as `61...`. */
  number?: string;
  san?: string;
  worth?: Worth;
  mistake?: { glyph: string; changes_result: boolean; remark: string; why: string | null };
}

export interface Overview {
  counts: Pick<Counts, "positions" | "won" | "lost" | "draws" | "histogram">;
  /** The deepest position, or any legal one where nothing is decided. */
  opening_fen: string | null;
}

/** The value with one man moved to each square; a square where that is illegal is left out. */
export type Heat = Record<string, Worth>;

/** The fields on which every correct solver agrees. */
export interface Counts {
  positions: number;
  won: number;
  lost: number;
  draws: number;
  invalid: number;
  deepest_plies: number | null;
  deepest_fen: string | null;
  unique_defence_draws: number;
  bishop_split?: Record<"same_lost" | "same_won" | "opposite_lost" | "opposite_won", number> | null;
  histogram: number[];
  fingerprint: string;
}

export interface Report extends Counts, Ending {
  audit_violations: number | null;
  rounds: number;
  operations: number;
}

export interface EngineRun {
  report: Report;
  record: number[];
}

export type Bite = [row: number, column: number];

export interface Chomp {
  winning_bites: Bite[];
  /** Each with a bite that refutes it. */
  losing_bites: { bite: Bite; reply: Bite }[];
  fingerprint: string;
}
