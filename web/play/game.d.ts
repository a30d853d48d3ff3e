// What client/browser compiles to, as game.js and game.wasm.

/** A reply of a call, or else its end. A failure with no reason is not the server's. */
export type Arrived = { call: number; ageMs: number } & (
  | { reply: ArrayBuffer }
  | { code: string; reason: string; message: string }
);

/** What the game asks of the page. None of these may call the game. */
export interface Page {
  /** A method is a path, as in "/almanac.v1.WorldService/GetWorld". */
  ask(call: number, method: string, request: Uint8Array): void;
  open(call: number, method: string, request: Uint8Array): void;
  send(call: number, request: Uint8Array): void;
  cancel(call: number): void;
  cancelAll(): void;
  takeArrived(): Arrived | undefined;

  /** `player` stands for one name in one world. */
  token(player: string): string;
  readMuted(player: string): string;
  writeMuted(player: string, lines: string): boolean;
  readChoices(): string;
  writeChoices(choices: string): void;

  /** Lengths are in pixels. The text has `margin` on either side. */
  paintText(
    text: string,
    isBold: boolean,
    em: number,
    margin: number,
    baseline: number,
    height: number,
    widest: number,
  ): ImageData;

  showToken(): void;
  changePlayer(): void;
}

export interface Status {
  hasJoined: boolean;
  name: string;
  problem: string;
  refusal: string;
  question: string;
  longestAnswer: number;
  message: string;
}

export interface Game {
  join(name: string, beside: string): void;
  leave(): void;
  /** It draws only if it is given the time since the last frame. */
  step(seconds: number | undefined): Status;
  answer(typed: string): void;
  setAway(isAway: boolean): void;
  startSound(): void;
}

export interface Module {
  Game: new (page: Page, files: Record<string, ArrayBuffer>, isTouched: boolean) => Game;
  SDL2?: { audioContext?: AudioContext };
}

export default function createModule(options: {
  canvas: HTMLCanvasElement;
  instantiateWasm(
    imports: WebAssembly.Imports,
    done: (instance: WebAssembly.Instance) => void,
  ): object;
}): Promise<Module>;
